"""The yardstick: a bare Flask app on the same server, database engine and durability."""

import os
import sys

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import event
from waitress.server import create_server

app = Flask(__name__)
app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{os.environ['MARQUOIR_DATA']}/bare.sqlite"
db = SQLAlchemy(app)


class Row(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    value = db.Column(db.Integer)


@app.put("/row")
def write():
    db.session.add(Row(value=1))
    db.session.commit()
    return {}, 201


@app.get("/row")
def read():
    return {"value": db.session.get(Row, 1).value}


with app.app_context():
    for pragma in ("journal_mode=WAL", "synchronous=FULL"):
        event.listen(db.engine, "connect", lambda connection, _, p=pragma: connection.execute(f"PRAGMA {p}"))
    db.create_all()
server = create_server(app, host="127.0.0.1", port=int(sys.argv[-1]))
print(f"127.0.0.1:{server.effective_port}", flush=True)
server.run()
