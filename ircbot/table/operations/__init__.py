"""All that can be done to a table, by subject. An operation's docstring is its help in chat."""
