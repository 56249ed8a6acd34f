# Other services reach the server as datastore:8081, and this machine as localhost:8081.
services:
  datastore:
    build: .
    command: ["--project=example", "--allow-host=datastore", "--data-dir=/data"]
    ports:
      - "127.0.0.1:8081:8081" # the server has no authentication, so keep it off the network
    volumes:
      - data:/data

volumes:
  data:
