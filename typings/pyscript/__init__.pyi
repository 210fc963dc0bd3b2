from js import Document, Window

document: Document
window: Window
