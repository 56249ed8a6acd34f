<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>entitygroups</groupId>
  <artifactId>java-client</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>com.google.cloud</groupId>
      <artifactId>google-cloud-datastore</artifactId>
      <version>2.31.0</version>
    </dependency>
  </dependencies>
</project>
