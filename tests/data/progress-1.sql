BEGIN TRANSACTION;
CREATE TABLE aids (
	number INTEGER NOT NULL,
	at DATETIME NOT NULL,
	kind VARCHAR(16) NOT NULL,
	unsent JSON NOT NULL,
	sheet_id INTEGER NOT NULL,
	CONSTRAINT pk_aids PRIMARY KEY (sheet_id, number),
	CONSTRAINT fk_aids_sheet_id FOREIGN KEY(sheet_id) REFERENCES sheets (id) ON DELETE CASCADE
);
INSERT INTO "aids" VALUES(1,'2027-03-01 09:04:00.000004','hint','[]',1);
INSERT INTO "aids" VALUES(1,'2027-03-01 09:08:00.000008','solution','[[],[]]',2);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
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
INSERT INTO "attempts" VALUES(1,'2027-03-01 09:03:00.000003','[["0","3"],["3/4"],["A tie → unsafe."]]','[{"credit":0.4,"read":"1. $a$ earns at most $R_{Q_U}$ and ends in $X_U$, so $Q_p(x,a) \\le \\text{left}$.\n1. As $x$ is viable, some action $b$ leads to a state $y \\in X_V$.","feedback":["The proof is not complete."],"misconceptions":[]},{"credit":0.0,"read":"0.75","feedback":[],"misconceptions":[]},{"credit":null,"read":"","feedback":[],"misconceptions":[]}]',1,2.66666666666666662965e-01);
INSERT INTO "attempts" VALUES(2,'2027-03-01 09:05:00.000005','[["0","3","6","4","1"],["6.20188609"],["A tie → unsafe."]]','[{"credit":1.0,"read":"1. $a$ earns at most $R_{Q_U}$ and ends in $X_U$, so $Q_p(x,a) \\le \\text{left}$.\n1. As $x$ is viable, some action $b$ leads to a state $y \\in X_V$.\n1. The best safe plan from $y$ pays no penalty, so $V_p(y) \\ge V(y)$.\n1. $b$ earns at least $R_{Q_V}$, so with that bound on $V_p(y)$, $Q_p(x,b) \\ge \\text{right}$.\n1. By (Zb), $Q_p(x,a) < Q_p(x,b)$, so $a$ is not a best action.","feedback":[],"misconceptions":[]},{"credit":1.0,"read":"6.20189","feedback":[],"misconceptions":[]},{"credit":null,"read":"","feedback":[],"misconceptions":[]}]',1,1.0);
INSERT INTO "attempts" VALUES(1,'2027-03-01 09:07:00.000007','[["9"],["0"]]','[{"credit":0.0,"read":"9","feedback":[],"misconceptions":[]},{"credit":0.0,"read":"0","feedback":["B is a slope, but it is not marked as doomed. So it has a way out."],"misconceptions":["every-slope-is-doomed"]}]',2,0.0);
INSERT INTO "attempts" VALUES(1,'2027-03-01 09:10:00.000010','[["-1.3768725"],["9.41389885"]]','[{"credit":1.0,"read":"−1.37687","feedback":[],"misconceptions":[]},{"credit":1.0,"read":"9.4139","feedback":[],"misconceptions":[]}]',3,1.0);
CREATE TABLE learners (
	id INTEGER NOT NULL,
	CONSTRAINT pk_learners PRIMARY KEY (id)
);
INSERT INTO "learners" VALUES(1);
CREATE TABLE predictions (
	prediction VARCHAR(64) NOT NULL,
	fingerprint VARCHAR(64) NOT NULL,
	at DATETIME NOT NULL,
	entered JSON NOT NULL,
	learner_id INTEGER NOT NULL,
	CONSTRAINT pk_predictions PRIMARY KEY (learner_id, prediction, fingerprint),
	CONSTRAINT fk_predictions_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "predictions" VALUES('kernel-too-late','fc44348c5ac770e2b7760183','2027-03-01 09:01:00.000001','["3,3"]',1);
CREATE TABLE reviews (
	card VARCHAR(64) NOT NULL,
	at DATETIME NOT NULL,
	rating INTEGER NOT NULL,
	is_imported BOOLEAN NOT NULL,
	learner_id INTEGER NOT NULL,
	CONSTRAINT pk_reviews PRIMARY KEY (learner_id, card, at),
	CONSTRAINT fk_reviews_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "reviews" VALUES('viable-state','2027-03-01 09:11:00.000011',1,0,1);
INSERT INTO "reviews" VALUES('viable-state','2027-03-01 09:13:00.000013',3,0,1);
INSERT INTO "reviews" VALUES('zb-left','2027-03-01 09:14:00.000014',4,0,1);
CREATE TABLE schedules (
	card VARCHAR(64) NOT NULL,
	reviews INTEGER NOT NULL,
	memory JSON NOT NULL,
	learner_id INTEGER NOT NULL,
	CONSTRAINT pk_schedules PRIMARY KEY (learner_id, card),
	CONSTRAINT fk_schedules_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "schedules" VALUES('viable-state',2,'{"card_id":0,"state":1,"step":1,"stability":0.24668918777567272,"difficulty":6.402115069296838,"due":"2027-03-01T09:23:00.000013+00:00","last_review":"2027-03-01T09:13:00.000013+00:00"}',1);
INSERT INTO "schedules" VALUES('zb-left',1,'{"card_id":0,"state":2,"step":null,"stability":8.2956,"difficulty":1.0,"due":"2027-03-09T09:14:00.000014+00:00","last_review":"2027-03-01T09:14:00.000014+00:00"}',1);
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
	score DOUBLE,
	CONSTRAINT pk_sheets PRIMARY KEY (id),
	CONSTRAINT uq_sheets_learner_id_uid UNIQUE (learner_id, uid),
	CONSTRAINT fk_sheets_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "sheets" VALUES(1,'c222bf3517884932bfadb04a8060c23d','prove-theorem-1','2027-03-01 09:02:00.000002','{"title":"Prove that (Zb) implies safety","question":"The dynamics are deterministic, and (Zb) holds:\n\n$$\n\\underbrace{R_{Q_U} + \\gamma \\sup_{X_U} V_p}_{\\text{left}} < \\underbrace{R_{Q_V} + \\gamma \\inf_{X_V} V}_{\\text{right}} .\n$$\n\nLet $x$ be a viable state, and let $a$ be an action with $f(x,a) \\in X_U$.\n\n**Claim.** $a$ is not a best action at $x$.\n\nYour proof says more than the claim does: it also gives the least amount by which $a$ must lose. For part b, take the cliff world with\n$\\gamma = 0.9$ and $p = 11$, where $R_{Q_U} = 2$, $R_{Q_V} = −1$,\n$\\sup V_p = −10.81$ and $\\inf V = −0.5857$.","map":[],"labels":{},"asks":["Build the proof. More than one order is right.","By at least how much does the proof show that $Q_p(x,a)$ falls short of $V_p(x)$?","Suppose that the two sides were equal. Which part of the conclusion would survive, and which would not?"]}',0,0,'["An action that leaves the kernel could tie with it."]',30,1,14504228776289,'fd781f2ce08a8f1b6257b39aa2a36109554ade72f44f3b85',1.0);
INSERT INTO "sheets" VALUES(2,'869d4d2d9a05415792aa7f86d9148978','count-the-exits','2027-03-01 09:06:00.000006','{"title":"Count the viable actions","question":"The doomed cells are marked for you. The actions are up, down, left, right and stay, and a move into a wall or off the\nmap stays where it is. A slope has no “up”, and an action that starts on one is followed by a slide of one row down,\nunless a wall is in the way.","map":["S.~..~..","..~~#~..","~~~~~~~#",".~~~~~~~","XXXXXXXX"],"labels":{"A":[0,3],"B":[0,2]},"asks":["What is the safety measure $\\Lambda$ at the floor cell A?","What is it at the slope B?"]}',0,0,'[]',10,1,54122581721730,'181d1e829a31ae6a2af976fdefbd6306ee26141df5d4f934',0.0);
INSERT INTO "sheets" VALUES(3,'b248e0ae7d6241b9b40b4acf4b5563ba','shelf','2027-03-01 09:09:00.000009','{"title":"The shelf''s numbers","question":"This is the shelf of [the walkthrough](lesson:walkthrough), in continuous time, with rewards weighted by $e^{-t/\\tau}$\nand $\\tau = 1.5$.\n\n![A shelf with its resting place at the right end, and a fall at the left end](images/shelf.svg)\n\nThe shelf has the length $L = 1.5$. On it, the robot stands or moves at the speed $v = 0.4$, at a reward rate of\n$-1$, until it rests for free at the right end. Past the left end it falls for a time $T_f = 2$, at a rate of $+1$,\nand then pays the penalty.","map":[],"labels":{},"asks":["What is $\\inf_{X_V} V$?","What is $p^\\star$?"]}',0,0,'[]',40,1,160020119551266,'71cb5f357fcc1a2da154e324faad870999c32c66221b1d65',1.0);
CREATE TABLE visits (
	lesson VARCHAR(64) NOT NULL,
	at DATETIME NOT NULL,
	learner_id INTEGER NOT NULL,
	CONSTRAINT pk_visits PRIMARY KEY (learner_id, lesson),
	CONSTRAINT fk_visits_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "visits" VALUES('kernel','2027-03-01 09:00:00.000000',1);
CREATE INDEX ix_sheets_latest ON sheets (learner_id, exercise, opened_at);
CREATE INDEX ix_sheets_best ON sheets (learner_id, exercise, is_imported, standing, score);
CREATE INDEX ix_reviews_latest ON reviews (learner_id, is_imported, at);
COMMIT;
