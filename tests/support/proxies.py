"""nginx and Caddy on loopback, run from the files in deploy/ with a certificate made for the test."""

import os
import socket
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.client import TRUSTED
from tests.support.processes import Process, free_port, program
from tests.support.server import ROOT


def make_certificate(folder):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string(f"CN={folder.name}")
    now = datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    (folder / "fullchain.pem").write_bytes(certificate.public_bytes(pem))
    (folder / "privkey.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    TRUSTED.load_verify_locations(folder / "fullchain.pem")


def edited(name, changes):
    text = (ROOT / "deploy" / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


class Proxy(Process):
    """Set `upstream` to the server's port, then start it."""

    def __init__(self, folder):
        super().__init__(folder / "proxy.log")
        self.program = program(type(self).__name__.lower(), also=["/usr/sbin"])
        self.folder, self.port, self.upstream = folder, free_port(), None
        self.url = f"https://localhost:{self.port}"
        make_certificate(folder)

    def listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Nginx(Proxy):
    def start(self):
        site = edited(
            "nginx.conf",
            {
                "listen 443": f"listen 127.0.0.1:{self.port}",
                "/etc/letsencrypt/live/table.example.org": self.folder,
                "table.example.org": "localhost",
                ":8000": f":{self.upstream}",
            },
        )
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        scratch = "".join(f"{kind}_temp_path {self.folder};" for kind in kinds)
        alone = f"daemon off; master_process off; pid {self.folder}/pid; events {{}}"
        (self.folder / "nginx.conf").write_text(f"{alone} http {{ {scratch}\n{site} }}")
        self.launch([self.program, "-e", "stderr", "-c", self.folder / "nginx.conf"])
        return self.wait_until(self.listens)


class Caddy(Proxy):
    def __init__(self, folder, options=""):
        """`options` go inside its `reverse_proxy`."""
        super().__init__(folder)
        self.options = options

    def start(self):
        ours = f"bind 127.0.0.1\ntls {self.folder}/fullchain.pem {self.folder}/privkey.pem\n"
        site = edited("Caddyfile", {"encode ": f"{ours}encode ", "lb_try": f"{self.options}\nlb_try"})
        (self.folder / "Caddyfile").write_text(f"{{\nadmin off\nauto_https off\n}}\n{site}")
        variables = {"WICKED_PUBLIC_URL": self.url, "WICKED_UPSTREAM": f"127.0.0.1:{self.upstream}"}
        homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(self.folder))
        self.launch([self.program, "run"], cwd=self.folder, env=os.environ | variables | homes)
        return self.wait_until(self.listens)
