"""Optimal values under a failure penalty, and the penalties that make them safe."""
