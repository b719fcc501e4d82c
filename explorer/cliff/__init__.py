"""The cliff explorer without its page: settings, results, and what to say about them."""
