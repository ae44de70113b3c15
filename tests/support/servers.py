"""Real IRC servers on free loopback ports. The benchmark uses them too."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

PATIENCE = 20


class NotInstalledError(Exception):
    pass


def free_port():
    """It is left in TIME_WAIT, so that for a minute only a server that names it can have it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
        with socket.create_connection(address):
            probe.accept()[0].close()
        return address[1]


def program(name):
    if found := shutil.which(name, path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin"):
        return found
    raise NotInstalledError(f"{name} is not installed")


def wait_until(condition, what):
    """For another process's state that gives no event, such as a port that it will open."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    def __init__(self, folder: Path, port, command):
        self.folder, self.port, self.command = folder, port, command
        self.start()

    def start(self):
        with (self.folder / f"{Path(self.command[0]).name}.log").open("ab") as log:
            self.process = subprocess.Popen(self.command, cwd=self.folder, stdout=log, stderr=log)
        if self.port:
            wait_until(lambda: listening(self.port), self.command[0])

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()


def ngircd(folder, password="", listen="127.0.0.1"):
    """With no flood penalties. It has no accounts, and folds case as ASCII."""
    port, conf = free_port(), folder / "ngircd.conf"
    sections = {
        "Global": {"Name": "ngircd.test", "Info": "tests", "Listen": listen, "Ports": port}
        | {"MotdPhrase": "tests", "Password": password},
        "Limits": {"MaxConnectionsIP": 0, "MaxJoins": 0, "MaxNickLength": 30, "MaxPenaltyTime": 0},
        "Options": {"DNS": "no", "Ident": "no", "PAM": "no"},
    }
    conf.write_text(
        "".join(
            f"[{name}]\n" + "".join(f"{key} = {value}\n" for key, value in keys.items())
            for name, keys in sections.items()
        )
    )
    return Server(folder, port, [program("ngircd"), "--nodaemon", "--passive", "--config", conf])


def certificate(folder, name):
    """A self-signed certificate for localhost alone, in one file with its key."""
    path = folder / f"{name}.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    subject = ["-subj", f"/CN={name}", "-addext", "subjectAltName=DNS:localhost"]
    subject += ["-addext", "keyUsage=digitalSignature,keyCertSign"]
    files = ["-keyout", path, "-out", path]
    subprocess.run(
        [program("openssl"), *request.split(), *subject, *files], check=True, capture_output=True
    )
    return path


def inspircd(folder, sasl=True):
    """With IRCv3 capabilities, TLS on `tls_port`, and a link for services on `link_port`."""
    port, tls_port, link_port = free_port(), free_port(), free_port()
    pem = certificate(folder, "server")
    modules = """blockcolor botmode cap chanfilter chanhistory denychans ircv3 ircv3_accounttag ircv3_batch ircv3_chghost
        ircv3_ctctags ircv3_servertime namesx services_account spanningtree ssl_gnutls sslinfo"""
    conf = folder / "inspircd.conf"
    conf.write_text(
        "".join(f'<module name="{name}">\n' for name in modules.split() + ["sasl"] * sasl)
        + f"""
        <server name="inspircd.test" description="tests" network="Tests" id="1TS">
        <dns enabled="no">
        <sslprofile name="tls" provider="gnutls" certfile="{pem}" keyfile="{pem}" hash="sha256"
            requestclientcert="yes">
        <bind address="127.0.0.1" port="{port}" type="clients">
        <bind address="127.0.0.1" port="{tls_port}" type="clients" sslprofile="tls">
        <bind address="127.0.0.1" port="{link_port}" type="servers">
        <connect allow="127.0.0.1" resolvehostnames="no" useident="no" localmax="999" globalmax="999"
            threshold="999999" commandrate="99999999" recvq="1M">
        <link name="services.test" ipaddr="127.0.0.1" port="{link_port}" allowmask="127.0.0.1/32"
            sendpass="link" recvpass="link">
        <badchan name="#forbidden" reason="Not here">
        <uline server="services.test">
        <sasl target="services.test" requiressl="no">
        """
    )
    flags = ["--nofork", "--nopid", "--nolog"] + ["--runasroot"] * (os.geteuid() == 0)
    server = Server(folder, port, [program("inspircd"), *flags, "--config", conf])
    server.tls_port, server.link_port, server.ca_file = tls_port, link_port, pem
    return server


def atheme(folder, link_port):
    """NickServ and SASL. It listens on nothing, and sends no mail."""
    modules = """protocol/inspircd backend/opensex crypto/pbkdf2v2 nickserv/main nickserv/register
        nickserv/identify nickserv/logout nickserv/cert saslserv/main saslserv/plain saslserv/external"""
    conf = folder / "atheme.conf"
    conf.write_text(
        "".join(f'loadmodule "modules/{name}";\n' for name in modules.split())
        + f"""
        serverinfo {{
            name = "services.test"; desc = "tests"; numeric = "2TS"; netname = "Tests";
            recontime = 1; hidehostsuffix = "hidden.test"; casemapping = rfc1459; auth = none;
            adminname = "tests"; adminemail = "a@services.test"; registeremail = "a@services.test";
            mta = "/bin/true"; maxlogins = 20; maxusers = 200; loglevel = {{ error; }};
        }};
        uplink "inspircd.test" {{ host = "127.0.0.1"; port = {link_port}; password = "link"; }};
        nickserv {{ nick = "NickServ"; user = "services"; host = "services.test"; real = "tests"; }};
        saslserv {{ nick = "SaslServ"; user = "services"; host = "services.test"; real = "tests"; }};
        general {{ flood_msgs = 0; }};
        """
    )
    (folder / "services.db").touch()
    files = ["-c", conf, "-D", folder, "-l", folder / "services.log", "-p", folder / "services.pid"]
    return Server(folder, None, [program("atheme-services"), "-n", *files])


def nginx(folder, board_port):
    """With TLS, in front of the board at /mecha, as the manual has it."""
    port, pem, conf = free_port(), certificate(folder, "proxy"), folder / "nginx.conf"
    manual = (Path(__file__).parents[2] / "docs" / "board.md").read_text(encoding="utf-8")
    location = manual.split("```nginx")[1].split("```")[0].replace("8067", str(board_port))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    conf.write_text(
        f"""
        daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr; events {{}}
        http {{
            access_log {folder}/access.log;
            {" ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port} ssl; ssl_certificate {pem}; ssl_certificate_key {pem};
                {location}
            }}
        }}
        """
    )
    return Server(folder, port, [program("nginx"), "-e", "stderr", "-c", conf])


def znc(folder, server_port):
    """For the user `bot`, whose password is `pass`. As root it would wait 30 seconds to start."""
    port, conf = free_port(), folder / "configs" / "znc.conf"
    conf.parent.mkdir()
    conf.write_text(
        f"""Version = 1.8.2
        <Listener local>
            Host = 127.0.0.1
            Port = {port}
            IPv6 = false
        </Listener>
        <User bot>
            Pass = plain#pass
            Nick = MechaBot
            <Network tests>
                FloodRate = -1
                Server = 127.0.0.1 {server_port}
            </Network>
        </User>
        """
    )
    command = [program("znc"), "--foreground", "--datadir", folder]
    if os.geteuid() == 0:
        subprocess.run(["chown", "-R", "nobody", folder], check=True)
        command = ["setpriv", "--reuid=nobody", *command]
    return Server(folder, port, command)
