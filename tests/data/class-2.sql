BEGIN TRANSACTION;
CREATE TABLE accounts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	name_key VARCHAR NOT NULL, 
	student_id VARCHAR NOT NULL, 
	login VARCHAR NOT NULL, 
	email VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	section VARCHAR NOT NULL, 
	learner_id INTEGER NOT NULL, 
	class_id INTEGER, 
	password_hash VARCHAR, 
	joined_at DATETIME, 
	CONSTRAINT uq_accounts_learner_id UNIQUE (learner_id), 
	CONSTRAINT fk_accounts_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE, 
	CONSTRAINT fk_accounts_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "accounts" VALUES(1,'First Instructor','first instructor','','','','','',1,NULL,'$argon2id$v=19$m=19456,t=2,p=1$B4pBizOWC2nrnmOfqjqgJg$yo9uXamXZ8/pU2UFzkBFhd+vyZE7iWbDh6s7nDassBA','2027-03-01 09:00:00.000000');
INSERT INTO "accounts" VALUES(2,'Ada Example','ada example','','','','','',2,1,'$argon2id$v=19$m=19456,t=2,p=1$+PXhSEwJ2hiDEPbv3yJUPg$Dgv7vbGY4Ivz16ZirEsLVdcTw7RF1/E2oxn61UN6fEU','2027-03-01 09:00:00.000000');
CREATE TABLE aids (
	number INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	unsent JSON NOT NULL, 
	sheet_id INTEGER NOT NULL, 
	CONSTRAINT pk_aids PRIMARY KEY (sheet_id, number), 
	CONSTRAINT fk_aids_sheet_id FOREIGN KEY(sheet_id) REFERENCES sheets (id) ON DELETE CASCADE
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('2');
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	title VARCHAR NOT NULL, 
	solutions VARCHAR NOT NULL, 
	class_id INTEGER NOT NULL, 
	items JSON NOT NULL, 
	due_at DATETIME NOT NULL, 
	allows_hints BOOLEAN NOT NULL, 
	opens_at DATETIME, 
	attempts INTEGER, 
	CONSTRAINT fk_assignments_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "assignments" VALUES(1,'Set 1','closed',1,'[{"exercise":"sum","title":"A sum","points":10.0}]','2027-03-08 22:59:00.000000',1,NULL,NULL);
CREATE TABLE attempts (
	number INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	entered JSON NOT NULL, 
	marks JSON NOT NULL, 
	sheet_id INTEGER NOT NULL, 
	score DOUBLE, 
	CONSTRAINT pk_attempts PRIMARY KEY (sheet_id, number), 
	CONSTRAINT fk_attempts_sheet_id FOREIGN KEY(sheet_id) REFERENCES sheets (id) ON DELETE CASCADE
);
INSERT INTO "attempts" VALUES(1,'2027-03-01 09:00:00.000000','[["7788"]]','[{"credit":0.25,"read":"7788","feedback":["Multiply."],"misconceptions":["added-two"]}]',1,0.25);
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	title VARCHAR NOT NULL, 
	time_zone VARCHAR NOT NULL, 
	enrolment VARCHAR NOT NULL, 
	code VARCHAR NOT NULL, 
	CONSTRAINT uq_classes_code UNIQUE (code)
);
INSERT INTO "classes" VALUES(1,'One','Europe/Berlin','open','THVT4WCX');
CREATE TABLE extensions (
	assignment_id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	extra_attempts INTEGER NOT NULL, 
	due_at DATETIME, 
	CONSTRAINT pk_extensions PRIMARY KEY (assignment_id, account_id), 
	CONSTRAINT fk_extensions_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_extensions_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "extensions" VALUES(1,2,0,'2027-04-01 10:00:00.000000');
CREATE TABLE learners (
	id INTEGER NOT NULL, 
	CONSTRAINT pk_learners PRIMARY KEY (id)
);
INSERT INTO "learners" VALUES(1);
INSERT INTO "learners" VALUES(2);
CREATE TABLE lectures (
	leader VARCHAR NOT NULL, 
	link VARCHAR NOT NULL, 
	class_id INTEGER NOT NULL, 
	runs INTEGER NOT NULL, 
	heard_at DATETIME NOT NULL, 
	CONSTRAINT pk_lectures PRIMARY KEY (class_id), 
	CONSTRAINT fk_lectures_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "lectures" VALUES('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa','penalty=2',1,0,'2027-03-01 09:00:00.000000');
CREATE TABLE links (
	digest VARCHAR NOT NULL, 
	purpose VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	class_id INTEGER, 
	account_id INTEGER, 
	CONSTRAINT pk_links PRIMARY KEY (digest), 
	CONSTRAINT fk_links_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_links_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
CREATE TABLE overrides (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	exercise VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	author VARCHAR NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	out_of DOUBLE NOT NULL, 
	score DOUBLE, 
	CONSTRAINT fk_overrides_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_overrides_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "overrides" VALUES(1,'sum','Nearly.','First Instructor',1,2,'2027-03-01 09:00:00.000000',10.0,0.4);
CREATE TABLE polls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	question JSON NOT NULL, 
	phase VARCHAR NOT NULL, 
	asked_at DATETIME NOT NULL, 
	CONSTRAINT fk_polls_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "polls" VALUES(1,1,'{"kind":"penalty","ask":"Above which penalty $p_{\\min}$ is the optimal agent safe?","link":"","options":[],"truth":["3.026431197999999"],"why":"$p_{\\min}$ is 3.03."}','open','2027-03-01 09:00:00.000000');
CREATE TABLE predictions (
	prediction VARCHAR(64) NOT NULL, 
	fingerprint VARCHAR(64) NOT NULL, 
	at DATETIME NOT NULL, 
	entered JSON NOT NULL, 
	learner_id INTEGER NOT NULL, 
	CONSTRAINT pk_predictions PRIMARY KEY (learner_id, prediction, fingerprint), 
	CONSTRAINT fk_predictions_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
CREATE TABLE reviews (
	card VARCHAR(64) NOT NULL, 
	at DATETIME NOT NULL, 
	rating INTEGER NOT NULL, 
	is_imported BOOLEAN NOT NULL, 
	learner_id INTEGER NOT NULL, 
	CONSTRAINT pk_reviews PRIMARY KEY (learner_id, card, at), 
	CONSTRAINT fk_reviews_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
CREATE TABLE schedules (
	card VARCHAR(64) NOT NULL, 
	reviews INTEGER NOT NULL, 
	memory JSON NOT NULL, 
	learner_id INTEGER NOT NULL, 
	CONSTRAINT pk_schedules PRIMARY KEY (learner_id, card), 
	CONSTRAINT fk_schedules_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
CREATE TABLE secrets (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	CONSTRAINT pk_secrets PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('signing','secret');
CREATE TABLE sessions (
	digest VARCHAR NOT NULL, 
	learner_id INTEGER NOT NULL, 
	is_guest BOOLEAN NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_sessions PRIMARY KEY (digest), 
	CONSTRAINT fk_sessions_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('d7c464ef021206ab8bfc1a37fe6890c715d24a18c1eaaec780b3e0f2501cc8bc',1,0,'2027-03-31 09:00:00.000000');
INSERT INTO "sessions" VALUES('8a1634f24875f4bd90af356d62d19d68e0adc623cd9e677777d405273f02956e',2,0,'2027-03-31 09:00:00.000000');
CREATE TABLE sheets (
	id INTEGER NOT NULL, 
	uid VARCHAR(32) NOT NULL, 
	exercise VARCHAR(64) NOT NULL, 
	opened_at DATETIME NOT NULL, 
	statement JSON NOT NULL, 
	is_repeat BOOLEAN NOT NULL, 
	is_imported BOOLEAN NOT NULL, 
	self_assessment JSON NOT NULL, 
	standing INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	seed BIGINT, 
	fingerprint VARCHAR(64), 
	score DOUBLE, assignment_id INTEGER CONSTRAINT fk_sheets_assignment_id REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT pk_sheets PRIMARY KEY (id), 
	CONSTRAINT uq_sheets_learner_id_uid UNIQUE (learner_id, uid), 
	CONSTRAINT fk_sheets_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "sheets" VALUES(1,'37646fa0544342f2a75bc466edcd5b1d','sum','2027-03-01 09:00:00.000000','{"title":"A sum","question":"Let $a = 7786$.","map":[],"labels":{},"asks":["What is $2a$?"]}',0,0,'[]',10,2,130092563385485,'64f2c49b11d7887059009c58e43f05fcba7255f26dbd0cae',0.25,1);
CREATE TABLE sign_in_tries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	target VARCHAR NOT NULL, 
	at DATETIME NOT NULL
);
CREATE TABLE teachers (
	class_id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	is_owner BOOLEAN NOT NULL, 
	CONSTRAINT pk_teachers PRIMARY KEY (class_id, account_id), 
	CONSTRAINT fk_teachers_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_teachers_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "teachers" VALUES(1,1,1);
CREATE TABLE visits (
	lesson VARCHAR(64) NOT NULL, 
	at DATETIME NOT NULL, 
	learner_id INTEGER NOT NULL, 
	CONSTRAINT pk_visits PRIMARY KEY (learner_id, lesson), 
	CONSTRAINT fk_visits_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
CREATE TABLE votes (
	poll_id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	entered JSON NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_votes PRIMARY KEY (poll_id, account_id), 
	CONSTRAINT fk_votes_poll_id FOREIGN KEY(poll_id) REFERENCES polls (id) ON DELETE CASCADE, 
	CONSTRAINT fk_votes_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "votes" VALUES(1,2,'["3.0"]','2027-03-01 09:00:00.000000');
CREATE INDEX ix_sheets_best ON sheets (learner_id, exercise, is_imported, standing, score);
CREATE INDEX ix_sheets_latest ON sheets (learner_id, exercise, opened_at);
CREATE INDEX ix_reviews_latest ON reviews (learner_id, is_imported, at);
CREATE INDEX ix_accounts_class_id ON accounts (class_id);
CREATE INDEX ix_accounts_name_key ON accounts (name_key);
CREATE INDEX ix_sessions_learner_id ON sessions (learner_id);
CREATE INDEX ix_sessions_expires_at ON sessions (expires_at);
CREATE INDEX ix_sign_in_tries_target ON sign_in_tries (target);
CREATE INDEX ix_sign_in_tries_at ON sign_in_tries (at);
CREATE INDEX ix_assignments_class_id ON assignments (class_id);
CREATE INDEX ix_overrides_assignment_id ON overrides (assignment_id);
CREATE INDEX ix_overrides_account_id ON overrides (account_id);
CREATE INDEX ix_polls_class_id ON polls (class_id);
CREATE INDEX ix_votes_account_id ON votes (account_id);
CREATE INDEX ix_sheets_assigned ON sheets (assignment_id, learner_id, exercise, standing, score);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('accounts',2);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('assignments',1);
INSERT INTO "sqlite_sequence" VALUES('overrides',1);
INSERT INTO "sqlite_sequence" VALUES('polls',1);
COMMIT;
