"""For tests only: Qdrant's REST routes on Qdrant's own engine. Usage: front.py PORT FOLDER

It turns JSON into the engine's objects and back, and holds no search logic. What it cannot turn is a 400.
"""

import json
import re
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import qdrant_edge as edge

# The release whose REST API these routes follow.
API_VERSION = "1.19.0"
COMPLETED = {"status": "completed"}


class Refusal(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


def to_filter(source):
    return edge.Filter(**{clause: [to_condition(**one) for one in parts] for clause, parts in source.items()})


def to_condition(key=None, match=None, has_id=None):
    if has_id is not None:
        return edge.HasIdCondition(set(has_id))
    return edge.FieldCondition(key, match=(edge.MatchAny if "any" in match else edge.MatchValue)(**match))


def to_vector(source):
    return edge.SparseVector(**source) if isinstance(source, dict) else source


def to_point(id, vector, payload):
    return edge.Point(id, {name: to_vector(one) for name, one in vector.items()}, payload)


def to_params(idf=None, **rest):
    return edge.SearchParams(idf=idf and edge.IdfParams(to_filter(idf["corpus"])), **rest)


def to_query(filter, query=None, using=None, params=None, **rest):
    nearest = query and edge.Query.Nearest(to_vector(query["nearest"]), using)
    return edge.QueryRequest(filter=to_filter(filter), query=nearest, params=params and to_params(**params), **rest)


def to_update(upsert=None, delete=None):
    if upsert:
        return edge.UpdateOperation.upsert_points([to_point(**point) for point in upsert["points"]])
    return edge.UpdateOperation.delete_points_by_filter(to_filter(delete["filter"]))


def from_vector(vector):
    return vector if isinstance(vector, list) else {"indices": vector.indices, "values": vector.values}


def from_record(record):
    vector = record.vector and {name: from_vector(one) for name, one in record.vector.items()}
    return {"id": str(record.id), "payload": record.payload, "vector": vector}


class Collection:
    # The engine builds no graph until it is asked to optimise, so `hnsw_config` has nothing to steer.
    def __init__(self, path, vectors, sparse_vectors, hnsw_config):
        if vectors:
            raise Refusal(400, "This front adds dense vectors only by name, once the collection exists")
        sparse = {
            name: edge.EdgeSparseVectorParams(modifier={"idf": edge.Modifier.Idf}.get(one.get("modifier")))
            for name, one in sparse_vectors.items()
        }
        path.mkdir()
        self.path = path
        self.params = {"vectors": vectors, "sparse_vectors": sparse_vectors}
        self.shard = edge.EdgeShard.create(str(path), edge.EdgeConfig(vectors={}, sparse_vectors=sparse))

    def info(self):
        schema = {field: {"points": one.points} for field, one in self.shard.info().payload_schema.items()}
        return {"config": {"params": self.params}, "payload_schema": schema}

    def add_index(self, field_name, field_schema):
        schema = {"keyword": edge.KeywordIndexParams}[field_schema.pop("type")](**field_schema)
        self.shard.update(edge.UpdateOperation.create_field_index(field_name, schema))
        return COMPLETED

    def add_vector(self, name, dense):
        distance = getattr(edge.Distance, dense["distance"])
        self.shard.update(edge.UpdateOperation.create_dense_vector(name, dense["size"], distance))
        self.params["vectors"][name] = dense
        return COMPLETED

    def update(self, operations):
        for operation in operations:
            self.shard.update(to_update(**operation))
        return [COMPLETED for _ in operations]

    def query(self, searches):
        answers = self.shard.query_batch(edge.QueryBatchRequest([to_query(**one) for one in searches]))
        return [
            {"points": [{**from_record(hit), "score": hit.score, "version": hit.version} for hit in hits]}
            for hits in answers
        ]

    def scroll(self, filter, **rest):
        records, offset = self.shard.scroll(edge.ScrollRequest(filter=to_filter(filter), **rest))
        return {"points": [from_record(one) for one in records], "next_page_offset": offset and str(offset)}

    def count(self, filter, exact):
        return {"count": self.shard.count(edge.CountRequest(exact, to_filter(filter)))}


ROUTES = {
    "GET ": Collection.info,
    "PUT /index": Collection.add_index,
    "PUT /vectors/([^/]+)": Collection.add_vector,
    "POST /points/batch": Collection.update,
    "POST /points/query/batch": Collection.query,
    "POST /points/scroll": Collection.scroll,
    "POST /points/count": Collection.count,
}
collections = {}
one_at_a_time = threading.Lock()


def answer(method, path, body):
    if (method, path) == ("GET", "/collections"):
        return {"collections": [{"name": name} for name in collections]}
    name, rest = re.fullmatch(r"/collections/([\w-]+)(.*)", path).groups()
    route = f"{method} {rest}"
    if route == "PUT ":
        if name in collections:
            raise Refusal(409, f"Wrong input: Collection `{name}` already exists!")
        collections[name] = Collection(Path(sys.argv[2], name), **body)
        return True
    if route == "DELETE ":
        gone = collections.pop(name, None)
        if gone:
            gone.shard.close()
            shutil.rmtree(gone.path)
        return gone is not None
    if name not in collections:
        raise Refusal(404, f"Not found: Collection `{name}` doesn't exist!")
    for pattern, handle in ROUTES.items():
        if found := re.fullmatch(pattern, route):
            return handle(collections[name], *found.groups(), **body)
    raise Refusal(400, f"This front has no route for {method} {path}")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def reply(self):
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        path = self.path.partition("?")[0]
        try:
            if path == "/":
                status, body = 200, {"title": "Test front on Qdrant Edge", "version": API_VERSION}
            else:
                with one_at_a_time:
                    status, body = 200, {"status": "ok", "result": answer(self.command, path, json.loads(sent or "{}"))}
        except Exception as error:
            status, body = getattr(error, "status", 400), {"status": {"error": str(error)}}
        text = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)

    do_GET = do_PUT = do_POST = do_DELETE = reply

    def log_message(self, *_):
        pass


ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
