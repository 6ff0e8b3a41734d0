// An empty document, for `forget_documents`.
