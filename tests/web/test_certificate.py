import sys
from datetime import timedelta
from ipaddress import IPv4Address

from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from companion.web.server import certificate as certificates

ADDRESS = IPv4Address("127.0.0.1")


def test_it_meets_the_rules_of_ios_and_is_private(certificate):
    made = x509.load_pem_x509_certificate(certificate.read_bytes())
    assert made.public_key().key_size >= 2048
    assert made.signature_hash_algorithm.name == "sha256"
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert (
        ExtendedKeyUsageOID.SERVER_AUTH
        in made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    )
    assert (
        x509.IPAddress(ADDRESS) in made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    )
    assert sys.platform == "win32" or certificate.stat().st_mode & 0o077 == 0


def test_it_is_kept_until_it_runs_out_or_is_damaged(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(certificates, "LIFETIME", timedelta(days=3))
        expiring = certificates.certificate_for(ADDRESS).read_bytes()
    path = certificates.certificate_for(ADDRESS)
    fresh = path.read_bytes()
    assert fresh != expiring
    assert certificates.certificate_for(ADDRESS).read_bytes() == fresh
    path.write_bytes(fresh[:-100])
    assert certificates.certificate_for(ADDRESS).read_bytes().endswith(b"-----END PRIVATE KEY-----\n")
