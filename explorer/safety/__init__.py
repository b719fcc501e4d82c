"""What is safe, whatever the rewards."""
