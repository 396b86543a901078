"""The hub's certificate. It signs itself, and members know it by the pin in their invitation."""

import re
import ssl
from datetime import UTC, datetime

from door.ways.link.hub_connection import pin_of
from engine.errors import BadInput
from engine.store.registry import HUB_KEY
from engine.store.store import Store

_CERTIFICATE = re.compile(rb"-----BEGIN CERTIFICATE-----.*-----END CERTIFICATE-----", re.DOTALL)


class HubCertificate:
    """Waits for the disk, and is made on first use."""

    def __init__(self, store: Store) -> None:
        self.stored = store.links.hub_key(_make)
        path = store.folder.path(HUB_KEY)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.minimum_version = ssl.TLSVersion.TLSv1_3
        self.context.num_tickets = 0  # each door is a new process, which could resume nothing
        try:
            self.context.load_cert_chain(path, password=lambda: b"")
            (certificate,) = _CERTIFICATE.findall(self.stored)
            self.pin = pin_of(ssl.PEM_cert_to_DER_cert(certificate.decode()))
        except (ssl.SSLError, ValueError):
            fix = "copy it from a backup, or remove it and invite every board again"
            raise BadInput(f"{path}: damaged; {fix}") from None


def _make() -> bytes:
    from cryptography import x509  # large, and needed once
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "flutdoor hub")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2000, 1, 1, tzinfo=UTC),
        not_valid_after=datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC),  # RFC 5280 for "never"
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
