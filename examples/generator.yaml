# For openapi-python-client, which otherwise leaves out files of types that it does not know.
content_type_overrides:
  application/zip: application/octet-stream
  application/toml: text/plain
  image/*: application/octet-stream
