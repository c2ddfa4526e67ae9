"""Each study reads the records and returns a document. None of them changes anything."""
