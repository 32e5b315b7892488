!drop crm:users
!create crm:users_before d
CREATE VIEW staged_users AS SELECT 'u1' AS id, 'Ann' AS name, 30 AS age;
