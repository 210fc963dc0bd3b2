"""Reads a QR code from the screen's pixels, with a decoder that shares nothing with our encoder."""

from game.site import npm, sources

_DECODE = """async (bytes) => {
  const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  return jsQR(canvas.getImageData(0, 0, width, height).data, width, height)?.data;
}"""


def scanned(player, selector):
    decoder = npm.installed(sources.pinned("devDependencies")) / "jsqr" / "dist" / "jsQR.js"
    player.page.evaluate(f"{sources.text(decoder)};0")
    return player.page.evaluate(_DECODE, list(player[selector].screenshot()))
