"""What is learned from samples: models, confidence bounds, certified sets and action values."""
