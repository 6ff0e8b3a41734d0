import segno
from django.utils.safestring import SafeString, mark_safe


def qr_svg(url: str) -> SafeString:
    """Always black on white, because scanners fail on a dark theme's colours."""
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code of the link"))
