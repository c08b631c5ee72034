apiVersion: v2
name: prowl
description: A cluster of Prowl nodes on a PostgreSQL of your own
version: 0.2.0
appVersion: 0.2.0
