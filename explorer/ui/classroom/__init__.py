"""The class server's pages. They read forms and fill templates, and `classroom` says what is allowed."""
