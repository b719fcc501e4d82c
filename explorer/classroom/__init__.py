"""The class server without its pages: accounts, permissions, assignments, grades and polls."""
