"""Where progress is kept. The only package that speaks SQL."""
