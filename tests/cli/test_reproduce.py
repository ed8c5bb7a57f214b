from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from studies import call


class HasNothing(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(404)


def test_a_dataset_that_cannot_be_had_costs_the_others_nothing(tmp_path):
    with HTTPServer(("127.0.0.1", 0), HasNothing) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        setting = f"openml_server=http://127.0.0.1:{server.server_port}"
        arguments = ["reproduce", "--datasets", "ovarian,colon", "--", "split", "--config", setting]
        output = call("featsieve", *arguments, cwd=tmp_path, fails=True)
        server.shutdown()
    assert (tmp_path / "results/colon/data/folds.tsv").exists()
    assert "404" in output
    assert "no results for ovarian" in output
    assert "--mirror" in output
