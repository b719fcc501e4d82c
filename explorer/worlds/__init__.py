"""Maps, and the models that they stand for."""
