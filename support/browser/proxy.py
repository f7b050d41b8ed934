"""nginx in front of some servers, with the settings that the manual gives."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from support.browser.workbench import PATIENCE, _listening, free_port
from support.paths import ROOT

_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def nginx():
    """Return the program, or None."""
    return os.environ.get("GOLDSMITH_TEST_NGINX") or shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


@contextmanager
def proxying(folder, first_url, second_url):
    """Yield the proxy's URL. Each line of `folder/access.log` has a request's server, status and path."""
    port = free_port()
    [settings] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "servers.md").read_text("utf-8"), re.DOTALL)
    settings = re.sub(r" *ssl_certificate.*\n", "", settings).replace("443 ssl", f"127.0.0.1:{port}")
    settings = settings.replace("127.0.0.1:8501;", f"{urlsplit(first_url).netloc};")
    settings = settings.replace("127.0.0.1:8502;", f"{urlsplit(second_url).netloc};")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in _TEMPORARY)
    log = f"log_format short '$upstream_addr $status $uri'; access_log {folder}/access.log short;"
    file = folder / "nginx.conf"
    file.write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {paths} {log}\n{settings} }}"
    )
    with subprocess.Popen([nginx(), "-c", file, "-e", folder / "error.log"]) as proxy:
        try:
            deadline = time.monotonic() + PATIENCE
            while not _listening(port):
                assert proxy.poll() is None and time.monotonic() < deadline, (folder / "error.log").read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            proxy.terminate()
