def few_seeds(lab):
    """Settings for tests of the frame, which need no statistics."""
    return {"seeds": 2} if "seeds" in lab.settings.declared() else {}
