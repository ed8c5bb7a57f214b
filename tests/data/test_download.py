"""Downloads, against a server on loopback that gives OpenML's documented replies."""

import gzip
import hashlib
import json
import socket
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from featsieve import InputError, read_dataset
from featsieve.data import download
from featsieve.data.download import fetch_openml, fetch_url, openml_options

ARFF = b"""@relation mice
@attribute mouse string
@attribute protein numeric
@attribute cage {a,b}
@attribute outcome {ill,well}
@data
m1,0.5,a,ill
m2,0.7,a,ill
m3,1.5,b,well
m4,1.9,b,well
"""
SHA256 = hashlib.sha256(ARFF).hexdigest()
DESCRIPTION = "/api/v1/json/data/7"
FILE = "/data/v1/download/70/mice.sparse_arff"
ERROR_PAGE = b"<html><body>Down for maintenance</body></html>"


def reply(body, status=200, **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body)

    return send


CUT_TRANSFER = reply(ARFF[:50], Content_Length=len(ARFF))


def silence(handler):
    handler.rfile.read()  # until the client hangs up


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """Give the path's replies in turn, and the last one from then on."""
        replies = self.server.replies.get(self.path, [reply(ERROR_PAGE, 404)])
        self.server.hits[self.path] += 1
        replies[min(self.server.hits[self.path], len(replies)) - 1](self)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return lambda: [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.fixture
def server(cache):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.hits = Counter()
        server.replies = {FILE: [reply(ARFF)], "/mice.arff": [reply(ARFF)]}
        describe(server)
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield server
        server.shutdown()


def describe(server, **changes):
    description = {
        "id": "7",
        "name": "mice",
        "format": "ARFF",
        "status": "active",
        "url": server.url + FILE,
        "md5_checksum": hashlib.md5(ARFF).hexdigest(),
        "default_target_attribute": "outcome",
    }
    body = json.dumps({"data_set_description": description | changes}).encode()
    server.replies[DESCRIPTION] = [reply(body)]


def test_openml_file_is_named_as_an_arff_and_shows_progress(server, capsys):
    path = fetch_openml(7, server.url)
    assert (path.suffix, path.read_bytes()) == (".arff", ARFF)
    assert "100%" in capsys.readouterr().err


def test_openml_checksum_is_of_the_unpacked_file(server):
    server.replies[FILE] = [reply(gzip.compress(ARFF), Content_Encoding="gzip")]
    assert fetch_openml(7, server.url).read_bytes() == ARFF


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, {"target": "outcome"}),
        ({"default_target_attribute": "", "ignore_attribute": ""}, {}),
        ({"row_id_attribute": "mouse"}, {"target": "outcome", "ids": "mouse"}),
        ({"ignore_attribute": "cage"}, {"target": "outcome", "ignore": ["cage"]}),
        ({"ignore_attribute": ["a", "b"]}, {"target": "outcome", "ignore": ["a", "b"]}),
    ],
)
def test_description_gives_read_options(server, fields, expected):
    describe(server, **fields)
    assert openml_options(7, server.url) == expected


def test_row_ids_and_ignored_columns_never_become_features(server):
    describe(server, row_id_attribute="mouse", ignore_attribute="cage")
    dataset = read_dataset(fetch_openml(7, server.url), **openml_options(7, server.url))
    assert dataset.feature_names == ["protein"]
    assert dataset.sample_ids == ["m1", "m2", "m3", "m4"]
    assert dataset.classes == ["ill", "well"]


def test_cache_spares_the_server(server):
    for _ in range(2):
        fetch_openml(7, server.url)
        openml_options(7, server.url)
        fetch_url(server.url + "/mice.arff", SHA256)
    assert server.hits == {DESCRIPTION: 1, FILE: 1, "/mice.arff": 1}


def test_damaged_cache_is_fetched_again(server):
    fetch_openml(7, server.url).write_bytes(ARFF[:50])
    assert fetch_openml(7, server.url).read_bytes() == ARFF


@pytest.mark.parametrize("fault", [CUT_TRANSFER, reply(ERROR_PAGE, 503), reply(b"", 429)])
def test_passing_fault_is_retried(server, fault):
    server.replies[FILE] = [fault, fault, reply(ARFF)]
    assert fetch_openml(7, server.url).read_bytes() == ARFF


@pytest.mark.parametrize(
    ("fault", "reason", "attempts"),
    [
        (CUT_TRANSFER, "cut short", 4),
        (reply(ARFF.replace(b"0.5", b"0.6")), "does not match", 4),
        (reply(ERROR_PAGE), "does not match", 4),
        (reply(ERROR_PAGE, 500), "500 Internal Server Error", 4),
        (reply(ERROR_PAGE, 404), "404 Not Found", 1),
    ],
)
def test_lasting_fault_is_one_error_and_leaves_no_file(server, cache, fault, reason, attempts):
    server.replies[FILE] = server.replies["/mice.arff"] = [fault]
    with pytest.raises(InputError, match=f"{reason}.*`mirror`"):
        fetch_openml(7, server.url)
    with pytest.raises(InputError, match=f"{reason}.*`mirror`"):
        fetch_url(server.url + "/mice.arff", SHA256)
    assert server.hits[FILE] == server.hits["/mice.arff"] == attempts
    assert cache() == []


def test_openml_refusal_is_quoted_and_not_retried(server):
    refusal = b'{"error":{"code":"111","message":"Unknown dataset"}}'
    server.replies[DESCRIPTION] = [reply(refusal, 412)]
    with pytest.raises(InputError, match=r"error 111: Unknown dataset.*`mirror`"):
        fetch_openml(7, server.url)
    assert server.hits == {DESCRIPTION: 1}


@pytest.mark.parametrize("body", [ERROR_PAGE, b"[]", b'{"data_set_description": {"id": "7"}}'])
def test_bad_description_is_not_cached(server, cache, body):
    server.replies[DESCRIPTION] = [reply(body)]
    with pytest.raises(InputError, match=r"not OpenML's description.*`mirror`"):
        fetch_openml(7, server.url)
    assert cache() == []


def test_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.05)
    server.replies[DESCRIPTION] = [silence]
    with pytest.raises(InputError, match=r"no answer within.*`mirror`"):
        fetch_openml(7, server.url)


def test_no_connection(cache):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match=r"connection failed.*`mirror`"):
            fetch_openml(7, f"http://127.0.0.1:{not_listening.getsockname()[1]}")


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("/files/counts.tsv.gz?download=1", "counts.tsv.gz"),
        ("/files/counts.csv/content", "counts.csv"),
        ("/get?acc=GSE1&file=GSE1%5Fcounts%2Etxt%2Egz", "GSE1_counts.txt.gz"),
        ("/get?file=..%2F..%2Fcounts.CSV", "counts.CSV"),
        ("/files/123#counts.xlsx", "counts.xlsx"),
    ],
)
def test_file_keeps_the_suffix_in_its_address(server, address, name):
    sent = download.requests.Request("GET", server.url + address).prepare().path_url
    server.replies[sent] = [reply(ARFF)]
    path = fetch_url(server.url + address, SHA256.upper())
    assert (path.name, path.parent.name) == (name, SHA256)


@pytest.mark.parametrize(
    ("address", "sha256", "remedy"),
    [
        ("http://{}/files/123", SHA256, "#data.csv"),
        ("http://{}/mice.arff", SHA256[:32], "sha256sum"),
        ("ftp://{}/mice.arff", SHA256, "must start with https://"),
    ],
)
def test_bad_settings_are_refused_without_a_request(server, address, sha256, remedy):
    with pytest.raises(InputError, match=remedy):
        fetch_url(address.format(server.url.removeprefix("http://")), sha256)
    assert not server.hits


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"status": "deactivated"}, "deactivated"), ({"error": "Invalid nominal"}, "Invalid nominal")],
)
def test_a_set_that_openml_holds_to_be_faulty_is_refused(server, fields, message):
    describe(server, **fields)
    with pytest.raises(InputError, match=f"{message}.*`path`"):
        fetch_openml(7, server.url)
    assert not server.hits[FILE]


def test_openmls_doubts_become_warnings(server):
    describe(server, status="in_preparation", warning="Two rows are alike.")
    fetch_openml(7, server.url)
    status, warning = download.openml_notes(7, server.url)
    assert "in_preparation" in status
    assert warning.startswith("Warning") and warning.endswith("Two rows are alike.")


def test_of_several_targets_one_must_be_chosen_and_the_others_are_no_features(server):
    describe(server, default_target_attribute="cage,outcome")
    path, options = fetch_openml(7, server.url), openml_options(7, server.url)
    with pytest.raises(InputError, match=r"several columns, 'cage', 'outcome'.*--target"):
        read_dataset(path, **options)
    dataset = read_dataset(path, **options | {"target": "outcome"})
    assert (dataset.feature_names, dataset.classes) == (["protein"], ["ill", "well"])
