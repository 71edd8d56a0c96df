# The rules that find a fault in the OpenAPI file. Redocly's rules of style are left off.
telemetry: off
rules:
  struct: error
  no-unresolved-refs: error
  no-invalid-media-type-examples: error
  no-invalid-parameter-examples: error
  no-invalid-schema-examples: error
  no-required-schema-properties-undefined: error
  no-enum-type-mismatch: error
  no-schema-type-mismatch: error
  no-identical-paths: error
  operation-operationId-unique: error
  operation-parameters-unique: error
  path-parameters-defined: error
  security-defined: error
