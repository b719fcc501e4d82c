BEGIN TRANSACTION;
CREATE TABLE accounts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	name_key VARCHAR NOT NULL, 
	student_id VARCHAR NOT NULL, 
	login VARCHAR NOT NULL, 
	email VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	learner_id INTEGER NOT NULL, 
	class_id INTEGER, 
	password_hash VARCHAR, 
	joined_at DATETIME, sections JSON DEFAULT '[]' NOT NULL, 
	CONSTRAINT uq_accounts_learner_id UNIQUE (learner_id), 
	CONSTRAINT fk_accounts_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE, 
	CONSTRAINT fk_accounts_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "accounts" VALUES(1,'First Instructor','first instructor','','','','',1,NULL,'$argon2id$v=19$m=19456,t=2,p=1$9gCOxe2huhLRQMIrFuTSHA$4RMjyxljdLQ/zJGW0lExwQC4aAgKb2R4K44kwXrO8EM','2027-03-01 09:00:00.000000','[]');
INSERT INTO "accounts" VALUES(2,'Ada Example','ada example','','','','',2,1,'$argon2id$v=19$m=19456,t=2,p=1$DYMu92YFxUN1EtdsFP30Dw$G0S6UZkhxiZ9SnH4chAB7RknRpl3sQuqERt8/N97L3Q','2027-03-01 09:00:00.000000','["A","B"]');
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
INSERT INTO "alembic_version" VALUES('3');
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
INSERT INTO "assignments" VALUES(1,'Set 1','closed',1,'[{"exercise":"sum","title":"A sum","points":10.0}]','2027-03-08 22:59:00.000000',1,NULL,3);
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
INSERT INTO "attempts" VALUES(1,'2027-03-01 09:00:00.000000','[["17846"]]','[{"credit":1.0,"read":"17846","feedback":[],"misconceptions":[]}]',1,1.0);
INSERT INTO "attempts" VALUES(2,'2027-03-01 09:01:00.000000','[["35692"]]','[{"credit":0.0,"read":"35692","feedback":[],"misconceptions":[]}]',1,0.0);
INSERT INTO "attempts" VALUES(3,'2027-03-01 09:02:00.000000','[["44615"]]','[{"credit":0.0,"read":"44615","feedback":[],"misconceptions":[]}]',1,0.0);
CREATE TABLE card_versions (
	course VARCHAR(64) NOT NULL, 
	card VARCHAR(64) NOT NULL, 
	content_hash VARCHAR(64) NOT NULL, 
	modified_at DATETIME NOT NULL, 
	CONSTRAINT pk_card_versions PRIMARY KEY (course, card)
);
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	title VARCHAR NOT NULL, 
	time_zone VARCHAR NOT NULL, 
	enrolment VARCHAR NOT NULL, 
	code VARCHAR NOT NULL, 
	CONSTRAINT uq_classes_code UNIQUE (code)
);
INSERT INTO "classes" VALUES(1,'One','Europe/Berlin','open','GJWQN3TC');
CREATE TABLE extensions (
	assignment_id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	extra_attempts INTEGER NOT NULL, 
	due_at DATETIME, 
	CONSTRAINT pk_extensions PRIMARY KEY (assignment_id, account_id), 
	CONSTRAINT fk_extensions_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_extensions_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
CREATE TABLE grade_changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	regrade_id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	old_score DOUBLE, 
	new_score DOUBLE, 
	returned_attempts INTEGER NOT NULL, 
	returned_keys JSON NOT NULL, 
	old_attempts JSON NOT NULL, 
	CONSTRAINT fk_grade_changes_regrade_id FOREIGN KEY(regrade_id) REFERENCES regrades (id) ON DELETE CASCADE, 
	CONSTRAINT fk_grade_changes_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "grade_changes" VALUES(1,1,2,0.0,1.0,2,'["f85db2ecc3d3414bab50c7fd1f78b607 1","f85db2ecc3d3414bab50c7fd1f78b607 2"]','{"f85db2ecc3d3414bab50c7fd1f78b607":[{"at":"2027-03-01T09:00:00Z","entered":[["17846"]],"marks":[{"credit":0.0,"read":"17846","feedback":[],"misconceptions":[]}],"score":0.0},{"at":"2027-03-01T09:01:00Z","entered":[["35692"]],"marks":[{"credit":0.0,"read":"35692","feedback":[],"misconceptions":[]}],"score":0.0},{"at":"2027-03-01T09:02:00Z","entered":[["44615"]],"marks":[{"credit":0.0,"read":"44615","feedback":[],"misconceptions":[]}],"score":0.0}]}');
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
	heard_at DATETIME NOT NULL, session_digest VARCHAR, 
	CONSTRAINT pk_lectures PRIMARY KEY (class_id), 
	CONSTRAINT fk_lectures_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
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
CREATE TABLE polls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	question JSON NOT NULL, 
	phase VARCHAR NOT NULL, 
	asked_at DATETIME NOT NULL, 
	CONSTRAINT fk_polls_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
CREATE TABLE predictions (
	prediction VARCHAR(64) NOT NULL, 
	fingerprint VARCHAR(64) NOT NULL, 
	at DATETIME NOT NULL, 
	entered JSON NOT NULL, 
	learner_id INTEGER NOT NULL, 
	CONSTRAINT pk_predictions PRIMARY KEY (learner_id, prediction, fingerprint), 
	CONSTRAINT fk_predictions_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
CREATE TABLE regrades (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	assignment_id INTEGER NOT NULL, 
	exercise VARCHAR NOT NULL, 
	author VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	undone_by VARCHAR, 
	undone_at DATETIME, 
	CONSTRAINT fk_regrades_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
INSERT INTO "regrades" VALUES(1,1,'sum','First Instructor','2027-03-01 09:03:00.000000',NULL,NULL);
CREATE TABLE retractions (
	learner_id INTEGER NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	subject VARCHAR(64) NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_retractions PRIMARY KEY (learner_id, kind, subject, at), 
	CONSTRAINT fk_retractions_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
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
INSERT INTO "sessions" VALUES('4b95cb8a9f48260411d56d74db80795263760fbaee211597d96c5b61c3c452d2',1,0,'2027-03-31 09:00:00.000000');
INSERT INTO "sessions" VALUES('8ce5d0d978b7c066c5436c185cc4146b80e7f3e7ded53536b89c1ddd5450f9d5',2,0,'2027-03-31 09:00:00.000000');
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
	score DOUBLE, assignment_id INTEGER CONSTRAINT fk_sheets_assignment_id REFERENCES assignments (id) ON DELETE CASCADE, draw JSON, rules_hash VARCHAR(64), assessed_at DATETIME, 
	CONSTRAINT pk_sheets PRIMARY KEY (id), 
	CONSTRAINT uq_sheets_learner_id_uid UNIQUE (learner_id, uid), 
	CONSTRAINT fk_sheets_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "sheets" VALUES(1,'f85db2ecc3d3414bab50c7fd1f78b607','sum','2027-03-01 09:00:00.000000','{"title":"A sum","question":"Let $a = 8923$.","map":[],"labels":{},"asks":["What is $2a$?"]}',0,0,'[]',30,2,219039171276507,'2f6a47f96ab9a6310213b4bc',1.0,1,'{"offset":0,"content_hash":"3aa8dcdd28f6a1b58380bdc6","numbers":{"a":8923.0},"boards":{},"options":[[]]}','cc81de33a73106b5f0512835',NULL);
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
CREATE INDEX ix_sheets_latest ON sheets (learner_id, exercise, opened_at);
CREATE INDEX ix_sheets_best ON sheets (learner_id, exercise, is_imported, standing, score);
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
CREATE INDEX ix_sheets_rules ON sheets (assignment_id, exercise, rules_hash);
CREATE INDEX ix_regrades_assignment_id ON regrades (assignment_id);
CREATE INDEX ix_grade_changes_account_id ON grade_changes (account_id);
CREATE INDEX ix_grade_changes_regrade_id ON grade_changes (regrade_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('accounts',2);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('assignments',1);
INSERT INTO "sqlite_sequence" VALUES('regrades',1);
INSERT INTO "sqlite_sequence" VALUES('grade_changes',1);
COMMIT;
