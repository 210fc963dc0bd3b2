# The part of the browser that the game uses, as Pyodide presents it. Add a member when you first need it.
# JavaScript's null arrives as `jsnull`, which is false but not None: test what may be missing by its truth.

from collections.abc import Awaitable, Callable, Iterator
from typing import Any, Generic, Self, TypeVar

_T = TypeVar("_T")

class JsArray(Generic[_T]):
    length: int
    def __iter__(self) -> Iterator[_T]: ...
    def __getitem__(self, index: int) -> _T: ...
    def to_py(self) -> list[_T]: ...

class Bytes:
    def to_bytes(self) -> bytes: ...

class EventTarget:
    def addEventListener(self, kind: str, listener: Callable[[Any], object], capture: bool = ...) -> None: ...
    def removeEventListener(self, kind: str, listener: Callable[[Any], object]) -> None: ...

class Event:
    type: str
    target: HTMLElement
    timeStamp: float
    def preventDefault(self) -> None: ...
    def stopPropagation(self) -> None: ...

class KeyboardEvent(Event):
    code: str
    key: str
    repeat: bool
    shiftKey: bool
    ctrlKey: bool
    metaKey: bool
    altKey: bool

class InputEvent(Event):
    data: str | None

class MouseEvent(Event):
    button: int
    detail: int
    clientX: float
    clientY: float

class PointerEvent(MouseEvent):
    pointerId: int
    isPrimary: bool

class Blob:
    @staticmethod
    def new(parts: object, *, type: str) -> Blob: ...
    def arrayBuffer(self) -> Awaitable[Bytes]: ...

class File:
    name: str
    size: int
    @staticmethod
    def new(parts: object, name: str, *, type: str) -> File: ...
    def slice(self, start: int, stop: int) -> Blob: ...
    def arrayBuffer(self) -> Awaitable[Bytes]: ...

class DataTransfer:
    files: JsArray[File]
    def getData(self, kind: str) -> str: ...

class ClipboardEvent(Event):
    clipboardData: DataTransfer

class DragEvent(Event):
    dataTransfer: DataTransfer

class DOMRect:
    left: float
    right: float
    top: float
    bottom: float
    width: float

class CSSStyleDeclaration:
    cssText: str
    fontFamily: str
    def getPropertyValue(self, name: str) -> str: ...

class HTMLElement(EventTarget):
    id: str
    tagName: str
    className: str
    title: str
    textContent: str
    hidden: bool
    scrollTop: float
    offsetHeight: float
    style: CSSStyleDeclaration
    children: JsArray[HTMLElement]
    parentElement: HTMLElement
    firstElementChild: HTMLElement
    lastElementChild: HTMLElement
    def getAttribute(self, name: str) -> str | None: ...
    def hasAttribute(self, name: str) -> bool: ...
    def setAttribute(self, name: str, value: str) -> None: ...
    def toggleAttribute(self, name: str, present: bool) -> None: ...
    def removeAttribute(self, name: str) -> None: ...
    def querySelector(self, selector: str) -> HTMLElement: ...
    def querySelectorAll(self, selector: str) -> JsArray[HTMLElement]: ...
    def closest(self, selector: str) -> HTMLElement | None: ...
    def contains(self, other: HTMLElement) -> bool: ...
    def append(self, *children: HTMLElement | Text) -> None: ...
    def replaceChildren(self, *children: HTMLElement) -> None: ...
    def cloneNode(self, deep: bool) -> Self: ...
    def remove(self) -> None: ...
    def click(self) -> None: ...
    def focus(self, *, preventScroll: bool = ..., focusVisible: bool = ...) -> None: ...
    def getBoundingClientRect(self) -> DOMRect: ...

class HTMLButtonElement(HTMLElement):
    disabled: bool

class HTMLInputElement(HTMLElement):
    """Also stands for a select and a text area."""

    name: str
    type: str
    value: str
    max: str
    checked: bool
    files: JsArray[File]
    def select(self) -> None: ...

class HTMLProgressElement(HTMLElement):
    value: float

class HTMLDialogElement(HTMLElement):
    open: bool
    def showModal(self) -> None: ...
    def close(self) -> None: ...

class HTMLTemplateElement(HTMLElement):
    content: HTMLElement

class CanvasContext:
    fillStyle: str
    font: str
    textAlign: str
    textBaseline: str
    def beginPath(self) -> None: ...
    def roundRect(self, x: float, y: float, width: float, height: float, radius: float) -> None: ...
    def fill(self) -> None: ...
    def fillText(self, text: str, x: float, y: float, room: float) -> None: ...

class HTMLCanvasElement(HTMLElement):
    def getContext(self, kind: str) -> CanvasContext: ...
    def toDataURL(self, kind: str) -> str: ...

class Text:
    data: str

class Document(EventTarget):
    documentElement: HTMLElement
    body: HTMLElement
    activeElement: HTMLElement
    hidden: bool
    def getElementById(self, name: str) -> HTMLElement: ...
    def createElement(self, tag: str) -> HTMLElement: ...
    def createTextNode(self, text: str) -> Text: ...

class Location:
    href: str
    hash: str
    origin: str
    pathname: str

class History:
    def replaceState(self, state: None, title: str, address: str) -> None: ...

class Storage:
    def getItem(self, key: str) -> str | None: ...
    def setItem(self, key: str, text: str) -> None: ...
    def removeItem(self, key: str) -> None: ...

class IDBRequest(EventTarget, Generic[_T]):
    result: _T
    error: object
    onsuccess: Callable[[Event], object]
    onupgradeneeded: Callable[[Event], object]

class IDBKeyRange:
    @staticmethod
    def bound(lowest: str, highest: str) -> IDBKeyRange: ...

class IDBObjectStore:
    transaction: IDBTransaction
    def get(self, key: str) -> IDBRequest[object]: ...
    def getAll(self, keys: IDBKeyRange | None = ...) -> IDBRequest[JsArray[object]]: ...
    def getAllKeys(self, keys: IDBKeyRange | None = ...) -> IDBRequest[JsArray[object]]: ...
    def put(self, text: str, key: str) -> IDBRequest[str]: ...
    def delete(self, key: str) -> IDBRequest[None]: ...

class IDBTransaction(EventTarget):
    error: object
    def objectStore(self, name: str) -> IDBObjectStore: ...
    def abort(self) -> None: ...

class DOMStringList:
    def contains(self, name: str) -> bool: ...

class IDBDatabase(EventTarget):
    objectStoreNames: DOMStringList
    onversionchange: object
    def createObjectStore(self, name: str) -> IDBObjectStore: ...
    def transaction(self, names: object, mode: str, *, durability: str) -> IDBTransaction: ...
    def close(self) -> None: ...

class IDBFactory:
    def open(self, name: str, version: int) -> IDBRequest[IDBDatabase]: ...

class Reflect:
    @staticmethod
    def get(owner: object, name: str) -> object: ...

class Clipboard:
    def writeText(self, text: str) -> Awaitable[None]: ...

class StorageManager:
    def persist(self) -> Awaitable[bool]: ...

class UserActivation:
    hasBeenActive: bool

class KeyboardLayoutMap:
    def get(self, code: str) -> str | None: ...

class Keyboard:
    def getLayoutMap(self) -> Awaitable[KeyboardLayoutMap]: ...

class Navigator:
    userAgent: str
    maxTouchPoints: int
    onLine: bool
    clipboard: Clipboard
    keyboard: Keyboard
    storage: StorageManager
    userActivation: UserActivation
    def vibrate(self, milliseconds: int) -> bool: ...
    def canShare(self, *, files: object) -> bool: ...
    def share(self, *, text: str, files: object = ...) -> Awaitable[None]: ...

class Date:
    @staticmethod
    def new(text: str = ...) -> Date: ...
    def getFullYear(self) -> int: ...
    def getMonth(self) -> int: ...
    def getDate(self) -> int: ...
    def toLocaleDateString(self, language: str, *, dateStyle: str, numberingSystem: str) -> str: ...

class Formatter:
    @staticmethod
    def new(language: str, **options: str) -> Formatter: ...
    def format(self, value: object) -> str: ...

class PluralRules:
    @staticmethod
    def new(language: str) -> PluralRules: ...
    def select(self, count: int) -> str: ...

class Intl:
    NumberFormat: type[Formatter]
    DateTimeFormat: type[Formatter]
    PluralRules: type[PluralRules]

class URL:
    @staticmethod
    def createObjectURL(blob: Blob) -> str: ...
    @staticmethod
    def revokeObjectURL(address: str) -> None: ...

class Object:
    @staticmethod
    def keys(value: object) -> JsArray[str]: ...

class AudioParam:
    value: float
    def setValueAtTime(self, value: float, time: float) -> None: ...
    def exponentialRampToValueAtTime(self, value: float, time: float) -> None: ...

class AudioNode:
    def connect(self, destination: AudioNode) -> AudioNode: ...

class GainNode(AudioNode):
    gain: AudioParam

class OscillatorNode(AudioNode):
    frequency: AudioParam
    def start(self, time: float) -> None: ...
    def stop(self, time: float) -> None: ...

class AudioContext:
    currentTime: float
    state: str
    destination: AudioNode
    @staticmethod
    def new() -> AudioContext: ...
    def createGain(self) -> GainNode: ...
    def createOscillator(self) -> OscillatorNode: ...
    def resume(self) -> Awaitable[None]: ...

class Console:
    def error(self, text: str) -> None: ...

class Window(EventTarget):
    location: Location
    history: History
    navigator: Navigator
    localStorage: Storage
    indexedDB: IDBFactory
    IDBKeyRange: type[IDBKeyRange]
    console: Console
    def getComputedStyle(self, element: HTMLElement) -> CSSStyleDeclaration: ...
    def BigInt(self, digits: str) -> object: ...
