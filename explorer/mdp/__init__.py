"""The one finite model that every layer above shares."""
