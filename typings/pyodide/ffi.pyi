class JsException(Exception):
    name: str
    message: str
