BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE beginnings (
	book_id INTEGER NOT NULL, 
	token VARCHAR NOT NULL, 
	match_id INTEGER NOT NULL, 
	swapped BOOLEAN NOT NULL, 
	CONSTRAINT pk_beginnings PRIMARY KEY (book_id, token), 
	CONSTRAINT fk_beginnings_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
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
	deleted_at DATETIME,
	version INTEGER NOT NULL,
	winner INTEGER, ordered BOOLEAN DEFAULT 1 NOT NULL, typed_day DATE, undone_at DATETIME, undone_by VARCHAR, undone_winner INTEGER, draft BOOLEAN DEFAULT 0 NOT NULL, undone_played_at DATETIME,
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
INSERT INTO "matches" VALUES(1,1,'mq6uegoqdb7e7z','mq74oxrti7deck','samplemq6uegoqdb7e7zaaaaaa','mq7fzulybt4tyn',0,1,2,3,0,'2026-03-14 12:00:00.000000',NULL,1,0,1,'2026-03-14',NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(2,1,'mqavyg6dwz5ci4','mq7e2e4k7cmx4t','samplemqavyg6dwz5ci4aaaaaa','mqrh7obaqtgjns',0,2,3,2,0,'2026-04-02 12:00:00.000000',NULL,1,1,1,'2026-04-02',NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(3,1,'mqnu4ul527ibdy','mqeli54qiztxtp','samplemqnu4ul527ibdyaaaaaa','mqfd4ddfdhukly',0,3,1,3,0,'2026-04-25 12:00:00.000000',NULL,1,NULL,1,'2026-04-25',NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(4,1,'mq5cef2qi3z2xi','mqp7aj2xxwyjuy','samplemq5cef2qi3z2xiaaaaaa','mq5cef2qi3z2xi',0,1,2,3,0,'2026-12-25 02:34:40.196477',NULL,10,0,1,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(5,1,'mqhzqbdxbmzf6r','mqhzqbdxbmzf6r','samplemqhzqbdxbmzf6raaaaaa','mq5cef2qi3z2xi',1,1,2,3,1,'2026-12-25 02:34:40.517873',NULL,3,NULL,1,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(6,1,'mq467ebyczdpxn','mquo5i57yg2ghp','samplemq467ebyczdpxnaaaaaa','mq467ebyczdpxn',0,4,2,3,0,'2026-12-25 02:34:40.566826','2026-12-25 02:34:40.608061',3,NULL,1,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(7,2,'mqlhmaadlufa27','mqlhmaadlufa27','su6gev4iy3fdiojxm5fyzm4lov','mqlhmaadlufa27',0,5,6,3,0,'2026-12-25 17:41:36.494574',NULL,4,NULL,1,NULL,'2026-12-25 17:41:37.672562','hh4gzcj5yaxhoycrk4hq7st6ez',1,0,NULL);
INSERT INTO "matches" VALUES(8,2,'mqvfd2c7v6scgp','mqaaaaaaaaaaaa','5itqeu5wux3w2y2ajebscxt5uo','mqa7hlr7tjyjne',0,5,6,3,0,'2026-03-14 12:00:00.000000',NULL,1,0,0,'2026-03-14',NULL,NULL,NULL,0,NULL);
CREATE TABLE merged_players (
	uid VARCHAR NOT NULL, 
	kept_id INTEGER NOT NULL, 
	CONSTRAINT pk_merged_players PRIMARY KEY (uid, kept_id), 
	CONSTRAINT fk_merged_players_kept_id FOREIGN KEY(kept_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE opening_tallies (
	player0_id INTEGER NOT NULL,
	player1_id INTEGER NOT NULL,
	book_id INTEGER NOT NULL,
	wins0 INTEGER NOT NULL,
	wins1 INTEGER NOT NULL,
	CONSTRAINT pk_opening_tallies PRIMARY KEY (player0_id, player1_id),
	CONSTRAINT ck_opening_tallies_one_row_a_pair CHECK (player0_id < player1_id),
	CONSTRAINT ck_opening_tallies_wins CHECK (wins0 >= 0 AND wins1 >= 0),
	CONSTRAINT fk_opening_tallies_book_id_player0_id FOREIGN KEY(book_id, player0_id) REFERENCES players (book_id, id) ON DELETE CASCADE,
	CONSTRAINT fk_opening_tallies_book_id_player1_id FOREIGN KEY(book_id, player1_id) REFERENCES players (book_id, id) ON DELETE CASCADE
);
INSERT INTO "opening_tallies" VALUES(5,6,2,412,398);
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
INSERT INTO "players" VALUES(1,1,'mqiclzfbssvyyn','Léa','léa');
INSERT INTO "players" VALUES(2,1,'mq7ai6snyr3wh2','Tom','tom');
INSERT INTO "players" VALUES(3,1,'mqd35iv5wptpii','Anaïs','anaïs');
INSERT INTO "players" VALUES(4,1,'mqh6wun5bzma4q','Zoé','zoé');
INSERT INTO "players" VALUES(5,2,'mqc54lkh6cz5qd','Monique','monique');
INSERT INTO "players" VALUES(6,2,'mqwhawk646mkn7','Jean-Pierre','jean-pierre');
CREATE TABLE receipts (
	form VARCHAR NOT NULL,
	made_at BIGINT NOT NULL,
	reply VARCHAR NOT NULL,
	book_id INTEGER,
	CONSTRAINT pk_receipts PRIMARY KEY (form),
	CONSTRAINT fk_receipts_book_id FOREIGN KEY(book_id) REFERENCES scorebooks (id) ON DELETE CASCADE
);
CREATE TABLE retired_keys (
	digest VARCHAR NOT NULL,
	book_id INTEGER,
	retired_at DATETIME NOT NULL,
	renewal VARCHAR,
	CONSTRAINT pk_retired_keys PRIMARY KEY (digest),
	CONSTRAINT fk_retired_keys_book_id FOREIGN KEY(book_id) REFERENCES scorebooks (id) ON DELETE SET NULL
);
INSERT INTO "retired_keys" VALUES('1d8594ff6088cbf3cd44f54a6a066d75',2,'2026-12-25 17:41:38.509302','4ce9c9960f1630ffdfce934998f345e0');
CREATE TABLE rounds (
	match_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	winner INTEGER,
	token VARCHAR,
	tapped_at DATETIME,
	tapped_by VARCHAR, played_at DATETIME,
	CONSTRAINT pk_rounds PRIMARY KEY (match_id, number),
	CONSTRAINT ck_rounds_number CHECK (number >= 1),
	CONSTRAINT ck_rounds_winner CHECK (winner IN (0, 1)),
	CONSTRAINT fk_rounds_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "rounds" VALUES(1,1,0,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(1,2,1,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(1,3,0,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(1,4,0,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(2,1,1,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(2,2,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(2,3,1,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(3,1,0,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(4,1,0,NULL,'2026-12-25 02:34:40.284161','turwhfiuv6vigibjfy35jhewee','2026-12-25 02:34:40.196477');
INSERT INTO "rounds" VALUES(4,2,NULL,NULL,'2026-12-25 02:34:40.308408','turwhfiuv6vigibjfy35jhewee','2026-12-25 02:34:40.196477');
INSERT INTO "rounds" VALUES(4,3,0,NULL,NULL,'turwhfiuv6vigibjfy35jhewee','2026-12-25 02:34:40.196477');
INSERT INTO "rounds" VALUES(4,4,0,NULL,'2026-12-25 02:34:40.351131','turwhfiuv6vigibjfy35jhewee','2026-12-25 02:34:40.196477');
INSERT INTO "rounds" VALUES(4,5,0,NULL,NULL,'turwhfiuv6vigibjfy35jhewee','2026-12-25 02:34:40.196477');
INSERT INTO "rounds" VALUES(4,6,1,NULL,'2026-12-25 02:34:40.391982','turwhfiuv6vigibjfy35jhewee','2026-12-25 02:34:40.196477');
INSERT INTO "rounds" VALUES(5,1,1,'tap-1','2026-12-25 02:34:40.534303','turwhfiuv6vigibjfy35jhewee','2026-12-25 02:34:40.517873');
INSERT INTO "rounds" VALUES(6,1,0,NULL,'2026-12-25 02:34:40.588847','turwhfiuv6vigibjfy35jhewee','2026-12-25 02:34:40.566826');
INSERT INTO "rounds" VALUES(7,1,0,NULL,NULL,'hh4gzcj5yaxhoycrk4hq7st6ez','2026-12-25 17:41:36.494574');
INSERT INTO "rounds" VALUES(8,1,1,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(8,2,0,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(8,3,0,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(8,4,0,NULL,NULL,NULL,NULL);
CREATE TABLE scorebooks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	"key" VARCHAR NOT NULL,
	house_rules VARCHAR, name VARCHAR, customs VARCHAR, created_at DATETIME, used_at DATETIME,
	CONSTRAINT uq_scorebooks_key UNIQUE ("key")
);
INSERT INTO "scorebooks" VALUES(1,'sampleaaaaaaaaaaaaaaaaaaaa','classic',NULL,NULL,'2026-12-25 02:34:40.196477','2026-12-25 17:41:35.365486');
INSERT INTO "scorebooks" VALUES(2,'bipqpp4tu7bw2zwmjkley34cil',NULL,'La cuisine',NULL,'2026-12-25 17:41:36.256983','2026-12-25 17:41:36.257002');
CREATE TABLE taps (
	match_id INTEGER NOT NULL,
	token VARCHAR NOT NULL,
	CONSTRAINT pk_taps PRIMARY KEY (match_id, token),
	CONSTRAINT fk_taps_match_id FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "taps" VALUES(5,'tap-1');
CREATE INDEX ix_matches_history ON matches (book_id, deleted_at, played_at, id);
CREATE INDEX ix_matches_open ON matches (book_id, deleted_at, winner, stopped, played_at, id);
CREATE INDEX ix_matches_pair ON matches (player0_id, player1_id, deleted_at, winner);
CREATE INDEX ix_matches_player0 ON matches (player0_id, deleted_at, played_at);
CREATE INDEX ix_matches_player1 ON matches (player1_id, deleted_at, played_at);
CREATE INDEX ix_opening_tallies_book ON opening_tallies (book_id, player1_id);
CREATE INDEX ix_retired_keys_book ON retired_keys (book_id);
CREATE INDEX ix_retired_keys_age ON retired_keys (retired_at);
CREATE INDEX ix_receipts_made_at ON receipts (made_at);
CREATE INDEX ix_beginnings_match ON beginnings (match_id);
CREATE INDEX ix_merged_players_kept ON merged_players (kept_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('scorebooks',2);
INSERT INTO "sqlite_sequence" VALUES('matches',8);
COMMIT;
