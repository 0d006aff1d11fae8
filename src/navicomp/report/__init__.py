"""One description of each result, rendered for the terminal, Markdown and HTML."""
