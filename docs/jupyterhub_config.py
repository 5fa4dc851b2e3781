"""JupyterHub for a class, with one account on this machine for each student."""

from traitlets.config import get_config

c = get_config()

# Students reach this through your HTTPS proxy, as passwords must not travel in the clear.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.PAMAuthenticator.allowed_groups = {"cs42"}

c.Spawner.cmd = ["/opt/cs42/bin/cs42", "lab", "--hub"]
c.Spawner.default_url = "/lab/tree/00-start-here.ipynb"
c.Spawner.http_timeout = 120  # a whole class logs in at once
c.Spawner.environment = {
    "CS42_THREADS": "2",  # so that one deep zoom leaves cores for the others
    "OPENBLAS_NUM_THREADS": "1",
    "CS42_SOLUTIONS": "on",
}
