"""The course's pages. They are documents, so they are plain HTML on Panel's server, and need no session."""
