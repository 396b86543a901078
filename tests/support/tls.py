"""A certificate for localhost, and clients that trust it."""

import ssl
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


def certify(folder):
    """Writes a new certificate and key. Returns their config keys."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    private = rsa.generate_private_key(65537, 2048)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "localhost")])
    now, day = datetime.now(UTC), timedelta(days=1)
    unsigned = x509.CertificateBuilder(
        name, name, private.public_key(), x509.random_serial_number(), now - day, now + day
    )
    unsigned = unsigned.add_extension(
        x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False
    )
    certificate.write_bytes(unsigned.sign(private, hashes.SHA256()).public_bytes(Encoding.PEM))
    key.write_bytes(private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return {"tls_certificate": str(certificate), "tls_key": str(key)}


def trust(folder):
    """Trusts only the certificate that is there now."""
    return ssl.create_default_context(cafile=folder / "certificate.pem")
