"""All that people read: the words, JSON, pages and pictures of explanations, warnings and traces."""
