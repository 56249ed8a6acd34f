"""From the network to the API and back.

``listener`` runs ``application`` on h2corn. The application gives each request to ``grpc`` or
``http``, which decode it and have ``dispatcher`` run the call.
"""
