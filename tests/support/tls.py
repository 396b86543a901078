"""A certificate for localhost, and clients that trust it."""

import ssl
import subprocess


def certify(folder):
    """Writes a new certificate and key. Returns their config keys."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    return {"tls_certificate": str(certificate), "tls_key": str(key)}


def trust(folder):
    """Trusts only the certificate that is there now."""
    return ssl.create_default_context(cafile=folder / "certificate.pem")
