!run hql/functions.hql
CREATE VIEW posts AS SELECT 'ann' AS author, 'The cat and the hat' AS body;
CREATE VIEW visits AS SELECT unhex('000000010007') AS k;
