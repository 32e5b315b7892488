!create data_input message
!create t f
!create orders d
!create customers d
!put data_input \x00\x00\x00\x07\x00\x00\x00\x01 message:page=/a.html
!put data_input \x00\x00\x00\x07\x00\x00\x00\x64 message:page=/b.html
!put data_input \x00\x00\x00\x08\x00\x00\x00\x01 message:page=/c.html
!put orders o1 d:customer=c1
!put orders o2 d:customer=c1
!snapshot orders orders_monday
!put orders o3 d:customer=c1
!put customers c1 d:name=Ann
ADD JAR /path/to/hivebase.jar;
CREATE EXTERNAL TABLE t (k string, v string)
STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'
WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,f:v') TBLPROPERTIES ('hbase.table.name' = 't');
CREATE EXTERNAL TABLE orders (id string, customer string)
STORED BY 'io.hivebase.handler.HivebaseStorageHandler' TBLPROPERTIES ('hbase.table.name' = 'orders');
CREATE EXTERNAL TABLE customers (id string, name string)
STORED BY 'io.hivebase.handler.HivebaseStorageHandler' TBLPROPERTIES ('hbase.table.name' = 'customers');
