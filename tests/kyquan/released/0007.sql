-- What release 0.1.0 stored, less the shipped puzzles that nobody tried. Never edit this.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE chat_messages (
	id INTEGER NOT NULL, 
	game_id TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	audience TEXT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_chat_messages PRIMARY KEY (id), 
	CONSTRAINT fk_chat_messages_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_chat_messages_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "chat_messages" VALUES(1,'tdffxz3vvu',1,'players','Chúc may mắn');
INSERT INTO "chat_messages" VALUES(2,'tdffxz3vvu',7,'spectators','Hay quá');
INSERT INTO "chat_messages" VALUES(3,'tdffxz3vvu',2,'everyone','Cảm ơn');
CREATE TABLE games (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	is_public BOOLEAN NOT NULL, 
	is_quick BOOLEAN NOT NULL, 
	rematch_id TEXT, 
	version INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	result TEXT NOT NULL, 
	is_rated BOOLEAN NOT NULL, 
	plies INTEGER NOT NULL, 
	first_id INTEGER, 
	second_id INTEGER, 
	active_at BIGINT NOT NULL, 
	due_at BIGINT, 
	computer_due_at BIGINT, 
	"match" TEXT NOT NULL, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT fk_games_first_id FOREIGN KEY(first_id) REFERENCES users (id), 
	CONSTRAINT fk_games_second_id FOREIGN KEY(second_id) REFERENCES users (id)
);
INSERT INTO "games" VALUES('tdffxz3vvu','chess',1798556308844,1,0,'cz4e8szbq7',8,'over','0-1',1,4,1,2,1798556309077,NULL,NULL,'{"line":{"start_fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","moves":["f2f3","e7e5","g2g4","d8g5"],"recent":[["e7e5","rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2",false],["g2g4","rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2",false],["d8g5","rnb1kbnr/pppp1ppp/8/4p1q1/6P1/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",false]]},"turn":"first","seats":{"first":{"user_id":1,"level":null,"rating":1500,"is_provisional":true,"rating_change":-162},"second":{"user_id":2,"level":null,"rating":1500,"is_provisional":true,"rating_change":162}},"active_at":1798556309077,"terms":{"is_rated":true,"is_strict":false,"handicap":null,"earlier_points":{"first":0.0,"second":0.0},"tournament_id":null},"clock":{"control":{"initial":{"first":600000,"second":600000},"increment":5000,"move_cap":null},"left":{"first":604963,"second":604997},"lag_allowance":{"first":2000,"second":2000},"turn_began":null,"log":[600000,600000,604996,604997]},"version":8,"step":4,"offers":[],"faults":{"first":[],"second":[]},"warning":null,"outcome":{"reason":"resignation","winner":"second"},"is_rematch_agreed":true}');
INSERT INTO "games" VALUES('cz4e8szbq7','chess',1798556320816,1,0,NULL,1,'over','*',1,0,2,1,1798556320829,NULL,NULL,'{"line":{"start_fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","moves":[],"recent":[["","rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",false]]},"turn":"first","seats":{"first":{"user_id":2,"level":null,"rating":1662,"is_provisional":true,"rating_change":null},"second":{"user_id":1,"level":null,"rating":1338,"is_provisional":true,"rating_change":null}},"active_at":1798556320829,"terms":{"is_rated":true,"is_strict":false,"handicap":null,"earlier_points":{"first":1.0,"second":0.0},"tournament_id":null},"clock":{"control":{"initial":{"first":600000,"second":600000},"increment":5000,"move_cap":null},"left":{"first":600000,"second":600000},"lag_allowance":{"first":2000,"second":2000},"turn_began":null,"log":[]},"version":1,"step":0,"offers":[],"faults":{"first":[],"second":[]},"warning":null,"outcome":{"reason":"aborted","winner":null},"is_rematch_agreed":false}');
INSERT INTO "games" VALUES('unzd27cqda','xiangqi',1798556320839,0,0,NULL,4,'over','1-0',1,2,6,2,1798556321005,NULL,NULL,'{"line":{"start_fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","moves":["h2e2","h9g7"],"recent":[["","rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",false],["h2e2","rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1",false],["h9g7","rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2",false]]},"turn":"first","seats":{"first":{"user_id":6,"level":null,"rating":1500,"is_provisional":true,"rating_change":162},"second":{"user_id":2,"level":null,"rating":1500,"is_provisional":true,"rating_change":-162}},"active_at":1798556321005,"terms":{"is_rated":true,"is_strict":false,"handicap":null,"earlier_points":{"first":0.0,"second":0.0},"tournament_id":null},"clock":null,"version":4,"step":2,"offers":[],"faults":{"first":[],"second":[]},"warning":null,"outcome":{"reason":"resignation","winner":"first"},"is_rematch_agreed":false}');
INSERT INTO "games" VALUES('2wqxcwpt9e','xiangqi',1798556321020,0,0,NULL,4,'playing','*',0,2,7,2,1798556321061,1801148321061,NULL,'{"line":{"start_fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w - - 0 1","moves":["h2e2","h9g7"],"recent":[["","rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w - - 0 1",false],["h2e2","rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/R1BAKABNR b - - 1 1",false],["h9g7","rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/R1BAKABNR w - - 2 2",false]]},"turn":"first","seats":{"first":{"user_id":7,"level":null,"rating":null,"is_provisional":false,"rating_change":null},"second":{"user_id":2,"level":null,"rating":1338,"is_provisional":true,"rating_change":null}},"active_at":1798556321061,"terms":{"is_rated":false,"is_strict":true,"handicap":{"name":"horse","giver":"first"},"earlier_points":{"first":0.0,"second":0.0},"tournament_id":null},"clock":null,"version":4,"step":2,"offers":[{"what":"draw","by":"first","step":2,"is_open":true}],"faults":{"first":[],"second":[]},"warning":null,"outcome":null,"is_rematch_agreed":false}');
INSERT INTO "games" VALUES('57zz7p7x6r','chess',1798556321070,0,0,NULL,2,'playing','*',0,2,7,NULL,1798556321670,1801148321670,NULL,'{"line":{"start_fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","moves":["e2e4","d7d5"],"recent":[["e2e4","rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",false],["d7d5","rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",false]]},"turn":"first","seats":{"first":{"user_id":7,"level":null,"rating":null,"is_provisional":false,"rating_change":null},"second":{"user_id":null,"level":1,"rating":null,"is_provisional":false,"rating_change":null}},"active_at":1798556321670,"terms":{"is_rated":false,"is_strict":false,"handicap":null,"earlier_points":{"first":0.0,"second":0.0},"tournament_id":null},"clock":null,"version":2,"step":2,"offers":[],"faults":{"first":[],"second":[]},"warning":null,"outcome":null,"is_rematch_agreed":false}');
INSERT INTO "games" VALUES('rhw35536cj','chess',1798556321704,0,0,NULL,1,'playing','*',0,1,1,1,1798556321713,1798642721713,NULL,'{"line":{"start_fen":"4k3/8/8/8/8/8/8/4K2R w K - 0 1","moves":["e1g1"],"recent":[["","4k3/8/8/8/8/8/8/4K2R w K - 0 1",false],["e1g1","4k3/8/8/8/8/8/8/5RK1 b - - 1 1",false]]},"turn":"second","seats":{"first":{"user_id":1,"level":null,"rating":1338,"is_provisional":true,"rating_change":null},"second":{"user_id":1,"level":null,"rating":1338,"is_provisional":true,"rating_change":null}},"active_at":1798556321713,"terms":{"is_rated":false,"is_strict":false,"handicap":null,"earlier_points":{"first":0.0,"second":0.0},"tournament_id":null},"clock":null,"version":1,"step":1,"offers":[],"faults":{"first":[],"second":[]},"warning":null,"outcome":null,"is_rematch_agreed":false}');
INSERT INTO "games" VALUES('d2dmu493qd','xiangqi',1798556321726,1,1,NULL,0,'open','*',0,0,1,NULL,1798556321726,1798642721726,NULL,'{"line":{"start_fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","moves":[],"recent":[["","rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",false]]},"turn":"first","seats":{"first":{"user_id":1,"level":null,"rating":1500,"is_provisional":true,"rating_change":null},"second":null},"active_at":1798556321726,"terms":{"is_rated":false,"is_strict":false,"handicap":null,"earlier_points":{"first":0,"second":0},"tournament_id":null},"clock":null,"version":0,"step":0,"offers":[],"faults":{"first":[],"second":[]},"warning":null,"outcome":null,"is_rematch_agreed":false}');
INSERT INTO "games" VALUES('77bzqpapfk','xiangqi',1798556323198,0,0,NULL,0,'playing','*',0,0,3,4,1798556323198,1798642723198,NULL,'{"line":{"start_fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","moves":[],"recent":[["","rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",false]]},"turn":"first","seats":{"first":{"user_id":3,"level":null,"rating":1500,"is_provisional":true,"rating_change":null},"second":{"user_id":4,"level":null,"rating":1500,"is_provisional":true,"rating_change":null}},"active_at":1798556323198,"terms":{"is_rated":false,"is_strict":false,"handicap":null,"earlier_points":{"first":0,"second":0},"tournament_id":"y8swv6"},"clock":null,"version":0,"step":0,"offers":[],"faults":{"first":[],"second":[]},"warning":null,"outcome":null,"is_rematch_agreed":false}');
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,1798556339707);
CREATE TABLE missed_wins (
	puzzle_id TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	game_id TEXT NOT NULL, 
	ply INTEGER NOT NULL, 
	is_solved BOOLEAN NOT NULL, 
	tried_at BIGINT NOT NULL, 
	CONSTRAINT pk_missed_wins PRIMARY KEY (puzzle_id), 
	CONSTRAINT fk_missed_wins_puzzle_id FOREIGN KEY(puzzle_id) REFERENCES puzzles (id), 
	CONSTRAINT fk_missed_wins_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "missed_wins" VALUES('56wlcxiyufzx',2,'tdffxz3vvu',3,0,0);
CREATE TABLE puzzle_attempts (
	user_id INTEGER NOT NULL, 
	puzzle_id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	result TEXT NOT NULL, 
	rating INTEGER NOT NULL, 
	change INTEGER NOT NULL, 
	played_at BIGINT NOT NULL, 
	CONSTRAINT pk_puzzle_attempts PRIMARY KEY (user_id, puzzle_id), 
	CONSTRAINT fk_puzzle_attempts_user_id FOREIGN KEY(user_id) REFERENCES users (id), 
	CONSTRAINT fk_puzzle_attempts_puzzle_id FOREIGN KEY(puzzle_id) REFERENCES puzzles (id)
);
INSERT INTO "puzzle_attempts" VALUES(1,'y6rueewuksxt','chess','failed',939,-161,1798556322412);
CREATE TABLE puzzle_files (
	digest TEXT NOT NULL, 
	CONSTRAINT pk_puzzle_files PRIMARY KEY (digest)
);
INSERT INTO "puzzle_files" VALUES('fb932af57715703e3aa3ad943515a70a1d2c640f5828c8071c239f15c74878af');
CREATE TABLE puzzle_shelves (
	puzzle_id TEXT NOT NULL, 
	theme TEXT NOT NULL, 
	game TEXT NOT NULL, 
	rating INTEGER NOT NULL, 
	CONSTRAINT pk_puzzle_shelves PRIMARY KEY (puzzle_id, theme), 
	CONSTRAINT fk_puzzle_shelves_puzzle_id FOREIGN KEY(puzzle_id) REFERENCES puzzles (id)
);
INSERT INTO "puzzle_shelves" VALUES('y6rueewuksxt','','chess',1193);
INSERT INTO "puzzle_shelves" VALUES('y6rueewuksxt','mate-in-2','chess',1193);
CREATE TABLE puzzle_solvers (
	user_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	volatility DOUBLE NOT NULL, 
	CONSTRAINT pk_puzzle_solvers PRIMARY KEY (user_id, game), 
	CONSTRAINT fk_puzzle_solvers_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "puzzle_solvers" VALUES(1,'chess',9.39399607170439708211e+02,2.66976854411212116257e+02,5.99993071000054362107e-02);
CREATE TABLE puzzles (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	fen TEXT NOT NULL, 
	lead_in TEXT NOT NULL, 
	solution TEXT NOT NULL, 
	also_good TEXT NOT NULL, 
	themes TEXT NOT NULL, 
	rating DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	plays INTEGER NOT NULL, 
	CONSTRAINT pk_puzzles PRIMARY KEY (id)
);
INSERT INTO "puzzles" VALUES('56wlcxiyufzx','chess','rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2','','d8h4','','mate-in-1',625.0,200.0,0);
INSERT INTO "puzzles" VALUES('y6rueewuksxt','chess','1R6/3b3r/p7/p1p5/2PpN2k/1P3P2/7K/8 b - - 5 58','h7g7','b8h8 g7h7 h8h7','','mate-in-2',1.19338484005424493267e+03,1.86896640999895055296e+02,1);
CREATE TABLE rating_history (
	user_id INTEGER NOT NULL, 
	game_id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	played_at BIGINT NOT NULL, 
	CONSTRAINT pk_rating_history PRIMARY KEY (user_id, game_id), 
	CONSTRAINT fk_rating_history_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "rating_history" VALUES(1,'tdffxz3vvu','chess',1338,1798556309077);
INSERT INTO "rating_history" VALUES(2,'tdffxz3vvu','chess',1662,1798556309077);
INSERT INTO "rating_history" VALUES(2,'unzd27cqda','xiangqi',1338,1798556321005);
CREATE TABLE ratings (
	user_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	volatility DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	played_at BIGINT NOT NULL, 
	CONSTRAINT pk_ratings PRIMARY KEY (user_id, game), 
	CONSTRAINT fk_ratings_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "ratings" VALUES(1,'chess',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1798556309077);
INSERT INTO "ratings" VALUES(2,'chess',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1798556309077);
INSERT INTO "ratings" VALUES(2,'xiangqi',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1798556321005);
CREATE TABLE records (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	record TEXT NOT NULL, 
	CONSTRAINT uq_records_user_id_digest UNIQUE (user_id, digest), 
	CONSTRAINT fk_records_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "records" VALUES(1,1,'320da89e3613ff421b834b248318de8c61e38b79c7d39ad5b0a84b15ca12b191','{"game":"chess","start_fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","plies":[{"move":"e2e4","comment":"Good","comment_before":"","glyphs":[1],"variations":[[{"move":"d2d4","comment":"Also","comment_before":"","glyphs":[],"variations":[]},{"move":"d7d5","comment":"","comment_before":"","glyphs":[],"variations":[]}]]},{"move":"e7e5","comment":"","comment_before":"","glyphs":[],"variations":[]}],"result":"1-0","tags":{"Event":"Ván hay","White":"An"},"comment":"Start"}');
INSERT INTO "records" VALUES(2,1,'9603643b4f8bc0e653fd232da607c5cb9e745b2880beae8543a31502fbfa417c','{"game":"xiangqi","start_fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1","plies":[{"move":"h2e2","comment":"","comment_before":"","glyphs":[],"variations":[]},{"move":"h9g7","comment":"","comment_before":"","glyphs":[],"variations":[]}],"result":"*","tags":{"Red":"Bình"},"comment":""}');
CREATE TABLE reviews (
	game_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	opinions TEXT NOT NULL, 
	percent INTEGER NOT NULL, 
	asked_at BIGINT NOT NULL, 
	asked_by INTEGER, 
	due_at BIGINT, 
	CONSTRAINT pk_reviews PRIMARY KEY (game_id), 
	CONSTRAINT fk_reviews_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_reviews_asked_by FOREIGN KEY(asked_by) REFERENCES users (id)
);
INSERT INTO "reviews" VALUES('tdffxz3vvu',4,'[[34,["e2e4"],125000],[61,["e7e5","e2e4","f8c5","c2c3","b8c6","g1e2","a7a6","a2a3","d8f6","d2d4","e5d4","c3d4","c6d4"],125000],[-63,["e2e3","b8c6","b1c3","d7d5","d2d4","e5d4","e3d4","g8f6","f1b5","f8d6","b5c6","b7c6","d1e2","c8e6"],125000],[29999,["d8h4"],125000],[-83,["h2h4","g5d8","e2e3","d7d5","b1c3","b8c6","d2d4","f8e7","d4e5","e7h4","e1e2","d5d4","c3e4","c6e5","e3d4"],125000]]',100,1798556309116,NULL,NULL);
CREATE TABLE secret_key (
	"key" TEXT NOT NULL, 
	CONSTRAINT pk_secret_key PRIMARY KEY ("key")
);
INSERT INTO "secret_key" VALUES('cc4994118636a805321aef14a0b644908c35b7fc0d629881f8d93870ebcd9424');
CREATE TABLE sessions (
	token TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	CONSTRAINT pk_sessions PRIMARY KEY (token), 
	CONSTRAINT fk_sessions_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "sessions" VALUES('xks7g8pC5LhIaKyFDuQwuGRl8OKn0fgVJnstd8hIP2M',1);
INSERT INTO "sessions" VALUES('a1l5uWmHCXrw76uoSWXUYCiOQHgcegG2YuYXdErlSq8',2);
INSERT INTO "sessions" VALUES('ODLDWd-ouLgKz2FI98LIsEDtvOMq_3BzsKl7Qoo2N1g',3);
INSERT INTO "sessions" VALUES('Lk1ywKawYpEGSyi7RZrmHKOkT5BfsWKD1hy66Dsthzk',4);
INSERT INTO "sessions" VALUES('UQpvAtHvsnzuZMMeh9bRbfX2qvpO3b21nzaccNXlMO4',7);
CREATE TABLE switched_off (
	name TEXT NOT NULL, 
	CONSTRAINT pk_switched_off PRIMARY KEY (name)
);
INSERT INTO "switched_off" VALUES('registration');
CREATE TABLE tournament_games (
	tournament_id TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	CONSTRAINT pk_tournament_games PRIMARY KEY (tournament_id, game_id), 
	CONSTRAINT fk_tournament_games_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT fk_tournament_games_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "tournament_games" VALUES('y8swv6','77bzqpapfk');
CREATE TABLE tournament_users (
	tournament_id TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	CONSTRAINT pk_tournament_users PRIMARY KEY (tournament_id, user_id), 
	CONSTRAINT fk_tournament_users_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	CONSTRAINT fk_tournament_users_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "tournament_users" VALUES('8546sz',2);
INSERT INTO "tournament_users" VALUES('8546sz',7);
INSERT INTO "tournament_users" VALUES('8546sz',3);
INSERT INTO "tournament_users" VALUES('y8swv6',3);
INSERT INTO "tournament_users" VALUES('y8swv6',4);
CREATE TABLE tournaments (
	id TEXT NOT NULL, 
	organiser_id INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	version INTEGER NOT NULL, 
	event TEXT NOT NULL, 
	CONSTRAINT pk_tournaments PRIMARY KEY (id), 
	CONSTRAINT fk_tournaments_organiser_id FOREIGN KEY(organiser_id) REFERENCES users (id)
);
INSERT INTO "tournaments" VALUES('8546sz',1,1798556322453,10,'{"name":"Giải lớp 5A","game":"chess","system":"swiss","swiss_rounds":3,"meetings":1,"control":null,"is_rated":false,"is_on_wood":false,"takes_entries":true,"is_ended":false,"entrants":[{"id":1,"name":"Dũng","user_id":null,"rating":null,"attendance":"present"},{"id":2,"name":"Hà","user_id":null,"rating":null,"attendance":"present"},{"id":3,"name":"Lan","user_id":null,"rating":null,"attendance":"present"},{"id":4,"name":"Bình","user_id":2,"rating":1662,"attendance":"present"},{"id":5,"name":"Chi","user_id":7,"rating":null,"attendance":"present"},{"id":6,"name":"?","user_id":null,"rating":null,"attendance":"withdrawn"}],"last_entrant_id":6,"claims":[{"user_id":3,"name":"Nguyen Van An","entrant":1}],"rounds":[[{"first":4,"second":2,"result":"1/2-1/2","game_id":null,"is_played_out":false,"is_typed":true,"original":"1-0"},{"first":3,"second":6,"result":"+-","game_id":null,"is_played_out":false,"is_typed":true,"original":null},{"first":1,"second":5,"result":"1-0","game_id":null,"is_played_out":false,"is_typed":true,"original":null}]],"last_absent":[]}');
INSERT INTO "tournaments" VALUES('y8swv6',1,1798556323141,3,'{"name":"Cúp","game":"xiangqi","system":"round-robin","swiss_rounds":0,"meetings":1,"control":null,"is_rated":false,"is_on_wood":false,"takes_entries":true,"is_ended":false,"entrants":[{"id":1,"name":"Nguyen Van An","user_id":3,"rating":1500,"attendance":"present"},{"id":2,"name":"Computer level 10","user_id":4,"rating":1500,"attendance":"present"}],"last_entrant_id":2,"claims":[],"rounds":[[{"first":1,"second":2,"result":null,"game_id":"77bzqpapfk","is_played_out":false,"is_typed":false,"original":null}]],"last_absent":[]}');
CREATE TABLE users (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	login_key TEXT, 
	password_hash TEXT, is_banned BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT uq_users_login_key UNIQUE (login_key)
);
INSERT INTO "users" VALUES(1,'Nguyễn Văn An','nguyễn văn an','$argon2id$v=19$m=19456,t=2,p=1$1wAt/O5XzHDiZaaJuEDWXg$0+vANEYeF837z2zv5pmC10JtTfsbZBvl913rvu2fqhU',0);
INSERT INTO "users" VALUES(2,'Bình','bình','$argon2id$v=19$m=19456,t=2,p=1$qhFT0J7LIE5KJ6IMDQOa6g$EvHu1fu2Sw1Os5/A7G9+SDGMP30jbzWx+L3d/Jw5XRg',0);
INSERT INTO "users" VALUES(3,'Nguyen Van An','nguyen van an','$argon2id$v=19$m=19456,t=2,p=1$GABN8KlA6gOAkLiX+Yi3eA$1ZEJiAfjiGaWYYKUSXJ5spfKN77HRqf8mZ2B0f3NFz0',0);
INSERT INTO "users" VALUES(4,'Computer level 10','computer level 10','$argon2id$v=19$m=19456,t=2,p=1$ZBuz9LrgXgyo2mhcpynbfQ$O/CmmB4yMqTp/BJVZXQTaLyzTylK340dGQ3ri+b1+Z0',0);
INSERT INTO "users" VALUES(5,'Tư','tư','$argon2id$v=19$m=19456,t=2,p=1$FtnPyw6xDr1WVI/TYVnD1A$+Nbcy6V0MGfV1t3zrKzZgHfjdB/KzcZnaxYljBf+VTE',1);
INSERT INTO "users" VALUES(6,'?',NULL,NULL,0);
INSERT INTO "users" VALUES(7,'Chi',NULL,NULL,0);
CREATE INDEX ix_sessions_user_id ON sessions (user_id);
CREATE INDEX ix_games_computer_due_at ON games (computer_due_at);
CREATE INDEX ix_games_due_at ON games (due_at);
CREATE INDEX ix_chat_messages_game_id ON chat_messages (game_id);
CREATE INDEX ix_records_user_id ON records (user_id);
CREATE INDEX ix_games_of_first ON games (first_id, status, created_at, second_id, game, result, is_public, is_rated);
CREATE INDEX ix_games_of_second ON games (second_id, status, created_at, first_id, game, result, is_public, is_rated);
CREATE INDEX ix_games_status_is_public_created_at ON games (status, is_public, created_at);
CREATE INDEX ix_rating_history_user_id_game_played_at ON rating_history (user_id, game, played_at);
CREATE INDEX ix_tournaments_organiser_id ON tournaments (organiser_id);
CREATE INDEX ix_tournament_users_user_id ON tournament_users (user_id);
CREATE INDEX ix_reviews_due_at ON reviews (due_at);
CREATE INDEX ix_reviews_asked_by ON reviews (asked_by);
CREATE INDEX ix_puzzle_shelves_game_theme_rating_puzzle_id ON puzzle_shelves (game, theme, rating, puzzle_id);
CREATE INDEX ix_missed_wins_user_id ON missed_wins (user_id);
CREATE INDEX ix_puzzle_attempts_user_id_game_played_at ON puzzle_attempts (user_id, game, played_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('users',7);
INSERT INTO "sqlite_sequence" VALUES('records',2);
COMMIT;
