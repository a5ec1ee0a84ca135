// Agents trust the system's certificates, where a company puts its own. Node 20 has only those that it ships with.
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { Agent, fetch } from 'undici';
import { namesIn, readText } from '../system/read.ts';

const BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

export function fetchWithSystemRoots(): typeof globalThis.fetch {
  const { SSL_CERT_FILE, SSL_CERT_DIR = '/etc/ssl/certs', NODE_EXTRA_CA_CERTS } = process.env;
  const inFolders = SSL_CERT_DIR.split(':').flatMap((folder) =>
    namesIn(folder).map((name) => join(folder, name)),
  );
  const files = [SSL_CERT_FILE, NODE_EXTRA_CA_CERTS, ...BUNDLES, ...inFolders];
  const ca = [...rootCertificates, ...new Set(files.flatMap((path) => (path && readText(path)) || []))];
  const dispatcher = new Agent({ connect: { ca } });
  // undici's types are those of another version than Node's.
  return ((url: string, init?: object) => fetch(url, { ...init, dispatcher })) as never;
}
