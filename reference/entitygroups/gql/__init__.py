"""The two dialects of GQL: that of App Engine's ``db``, and that of the Datastore v1 API."""
