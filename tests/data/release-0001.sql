BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE matches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	book_id INTEGER NOT NULL,
	uid VARCHAR NOT NULL,
	origin VARCHAR NOT NULL,
	"key" VARCHAR NOT NULL,
	series VARCHAR NOT NULL,
	position INTEGER NOT NULL,
	player0_id INTEGER NOT NULL,
	player1_id INTEGER NOT NULL,
	target INTEGER NOT NULL,
	stopped BOOLEAN NOT NULL,
	played_at DATETIME NOT NULL,
	day_only BOOLEAN NOT NULL,
	deleted_at DATETIME,
	version INTEGER NOT NULL,
	winner INTEGER,
	CONSTRAINT ck_matches_two_players CHECK (player0_id <> player1_id),
	CONSTRAINT ck_matches_target CHECK (target BETWEEN 1 AND 9),
	CONSTRAINT ck_matches_winner CHECK (winner IN (0, 1)),
	CONSTRAINT fk_matches_book_id_player0_id FOREIGN KEY(book_id, player0_id) REFERENCES players (book_id, id),
	CONSTRAINT fk_matches_book_id_player1_id FOREIGN KEY(book_id, player1_id) REFERENCES players (book_id, id),
	CONSTRAINT fk_matches_book_id FOREIGN KEY(book_id) REFERENCES scorebooks (id) ON DELETE CASCADE,
	CONSTRAINT uq_matches_book_id_origin UNIQUE (book_id, origin),
	CONSTRAINT uq_matches_book_id_series_position UNIQUE (book_id, series, position),
	CONSTRAINT uq_matches_key UNIQUE ("key"),
	CONSTRAINT uq_matches_uid UNIQUE (uid)
);
INSERT INTO "matches" VALUES(1,1,'mql3e3ttc4cms5','mq6igmuudu6j3s','gwl54lczumb7jdnpx65o7ejs7t','mql3e3ttc4cms5',0,1,2,3,0,'2026-12-25 17:25:33.819873',0,NULL,7,0);
INSERT INTO "matches" VALUES(2,1,'mqpn7yt7pfpsbq','mqpn7yt7pfpsbq','eqeb5rtps2mvjqzcwsnayudwu6','mql3e3ttc4cms5',1,1,2,3,0,'2026-12-25 17:25:35.063252',0,NULL,4,NULL);
INSERT INTO "matches" VALUES(3,1,'mqmpsnk3m7xxo4','mqrx6xsjjhckr3','57qah623pls2gusrzyslncyxwp','mqmpsnk3m7xxo4',0,2,3,2,0,'2026-03-14 12:00:00.000000',1,NULL,4,1);
INSERT INTO "matches" VALUES(4,1,'mqyankfpvpg32x','mqc42vqtyqkirg','mnao23dby5vibt322plguodthr','mqyankfpvpg32x',0,4,1,3,1,'2026-12-25 17:25:35.928715',0,NULL,3,NULL);
INSERT INTO "matches" VALUES(5,1,'mq2vv5fwg77jr5','mqhndbir46kbfo','yfzkmbd2bjvnuo67mjnqfkmqdu','mq2vv5fwg77jr5',0,2,4,3,0,'2026-12-25 17:25:36.236080',0,'2026-12-25 17:25:36.523987',4,NULL);
INSERT INTO "matches" VALUES(6,1,'mqftghyphprfem','mq74oxrti7deck','i3pix3dayf6eoi77tfagfgd3au','mqfmxnx6c6c36b',0,1,2,3,0,'2026-03-14 12:00:00.000000',1,NULL,1,0);
INSERT INTO "matches" VALUES(7,1,'mqfdqaoax5t3r6','mq7e2e4k7cmx4t','jb77ary2vs2cr45bgc6dwazpkd','mqqxeoud5x4mbs',0,2,4,2,0,'2026-04-02 12:00:00.000000',1,NULL,1,1);
INSERT INTO "matches" VALUES(8,1,'mq4n3obupjqaex','mqeli54qiztxtp','u6t2ayhxxo6ammotiw2ih5t6qq','mqe3adn3qn3vah',0,4,1,3,0,'2026-04-25 12:00:00.000000',1,NULL,1,NULL);
INSERT INTO "matches" VALUES(9,2,'mqx25bs5b53r53','mqjwqrzjhsepuw','5owqxvbdfqimr3let2en4wxzxt','mqx25bs5b53r53',0,5,6,3,0,'2026-12-25 17:25:37.237412',0,NULL,2,NULL);
CREATE TABLE players (
	id INTEGER NOT NULL,
	book_id INTEGER NOT NULL,
	uid VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	name_key VARCHAR NOT NULL,
	CONSTRAINT pk_players PRIMARY KEY (id),
	CONSTRAINT ck_players_name CHECK (length(name) BETWEEN 1 AND 40),
	CONSTRAINT fk_players_book_id FOREIGN KEY(book_id) REFERENCES scorebooks (id) ON DELETE CASCADE,
	CONSTRAINT uq_players_book_id_id UNIQUE (book_id, id),
	CONSTRAINT uq_players_book_id_name_key UNIQUE (book_id, name_key),
	CONSTRAINT uq_players_book_id_uid UNIQUE (book_id, uid)
);
INSERT INTO "players" VALUES(1,1,'mqrdg2oymlsb6s','Léa','léa');
INSERT INTO "players" VALUES(2,1,'mqbhnt5k7y44v6','Tom','tom');
INSERT INTO "players" VALUES(3,1,'mq4vgjgyypty3y','李','李');
INSERT INTO "players" VALUES(4,1,'mqxvwtyix6r7xz','Anaïs','anaïs');
INSERT INTO "players" VALUES(5,2,'mqe6tx74mybqrb','Ana','ana');
INSERT INTO "players" VALUES(6,2,'mqyotugdwlvje6','Bob','bob');
CREATE TABLE rounds (
	match_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	winner INTEGER,
	token VARCHAR,
	tapped_at DATETIME,
	tapped_by VARCHAR,
	CONSTRAINT pk_rounds PRIMARY KEY (match_id, number),
	CONSTRAINT ck_rounds_number CHECK (number >= 1),
	CONSTRAINT ck_rounds_winner CHECK (winner IN (0, 1)),
	CONSTRAINT fk_rounds_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "rounds" VALUES(1,1,0,NULL,'2026-12-25 17:25:34.392643','gfvryflt5rt6surxrtudh2geso');
INSERT INTO "rounds" VALUES(1,2,NULL,NULL,'2026-12-25 17:25:34.536522','gfvryflt5rt6surxrtudh2geso');
INSERT INTO "rounds" VALUES(1,3,1,NULL,'2026-12-25 17:25:34.637012','gfvryflt5rt6surxrtudh2geso');
INSERT INTO "rounds" VALUES(1,4,0,NULL,'2026-12-25 17:25:34.744066','gfvryflt5rt6surxrtudh2geso');
INSERT INTO "rounds" VALUES(1,5,0,NULL,'2026-12-25 17:25:34.843677','gfvryflt5rt6surxrtudh2geso');
INSERT INTO "rounds" VALUES(2,1,1,'t1-1',NULL,'gfvryflt5rt6surxrtudh2geso');
INSERT INTO "rounds" VALUES(3,1,1,NULL,'2026-12-25 17:25:35.595393','gfvryflt5rt6surxrtudh2geso');
INSERT INTO "rounds" VALUES(3,2,1,NULL,'2026-12-25 17:25:35.700086','gfvryflt5rt6surxrtudh2geso');
INSERT INTO "rounds" VALUES(4,1,0,NULL,'2026-12-25 17:25:36.016357','gfvryflt5rt6surxrtudh2geso');
INSERT INTO "rounds" VALUES(5,1,0,NULL,'2026-12-25 17:25:36.333508','gfvryflt5rt6surxrtudh2geso');
INSERT INTO "rounds" VALUES(5,2,1,NULL,'2026-12-25 17:25:36.433248','gfvryflt5rt6surxrtudh2geso');
INSERT INTO "rounds" VALUES(6,1,0,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(6,2,1,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(6,3,0,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(6,4,0,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(7,1,1,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(7,2,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(7,3,1,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(8,1,0,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(9,1,1,NULL,'2026-12-25 17:25:37.263115',NULL);
CREATE TABLE scorebooks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	"key" VARCHAR NOT NULL,
	house_rules VARCHAR,
	CONSTRAINT uq_scorebooks_key UNIQUE ("key")
);
INSERT INTO "scorebooks" VALUES(1,'jvzd3s4rneokbzm5k7lbvmfmmu','classic');
INSERT INTO "scorebooks" VALUES(2,'joflfgc2fayiw4oio52lna3vq6',NULL);
CREATE TABLE taps (
	match_id INTEGER NOT NULL,
	token VARCHAR NOT NULL,
	CONSTRAINT pk_taps PRIMARY KEY (match_id, token),
	CONSTRAINT fk_taps_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "taps" VALUES(2,'t1-1');
INSERT INTO "taps" VALUES(2,'t2-0');
CREATE INDEX ix_matches_history ON matches (book_id, deleted_at, played_at, id);
CREATE INDEX ix_matches_open ON matches (book_id, deleted_at, winner, stopped, played_at, id);
CREATE INDEX ix_matches_pair ON matches (player0_id, player1_id, deleted_at, winner);
CREATE INDEX ix_matches_player0 ON matches (player0_id, deleted_at, played_at);
CREATE INDEX ix_matches_player1 ON matches (player1_id, deleted_at, played_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('scorebooks',3);
INSERT INTO "sqlite_sequence" VALUES('matches',10);
COMMIT;
