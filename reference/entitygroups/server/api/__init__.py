"""The methods of Datastore v1, from a request message to a reply. Start with ``service``."""
