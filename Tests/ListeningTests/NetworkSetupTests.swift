import Services
import Support
import TestSupport
import Testing

/// `openssl s_server` with a certificate of its own, serving `list.m3u` and `tone.wav`.
private final class SecureServer {
    let port: UInt16
    let certificate: String
    private let scratch: Scratch
    private let process: ChildProcess

    /// Unlike `s_server` it keeps a connection open. It sends `/N` on to `/N-1`, and `/0` is the list.
    private static let redirectingServer = """
        import http.server, ssl, sys
        class Handler(http.server.BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            def do_GET(self):
                hops = int(self.path[1:])
                body = b"" if hops else open("list.m3u", "rb").read()
                self.send_response(302 if hops else 200)
                self.send_header("Location", f"/{hops - 1}")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain("own.pem", "key.pem")
        server = http.server.ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
        server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        server.serve_forever()
        """

    init(redirecting: Bool = false) throws {
        let scratch = try Scratch()
        let port = try Loopback.freePort()
        try scratch.write("list.m3u", "#EXTM3U\n#EXTINF:-1,Gull FM\nhttp://127.0.0.1:\(port)/gull\n")
        try scratch.write("tone.wav", bytes: Sound.wav(seconds: 1))
        try scratch.write("server.py", Self.redirectingServer)
        let server =
            redirecting
            ? "/usr/bin/python3 server.py \(port)"
            : "openssl s_server -quiet -WWW -accept 127.0.0.1:\(port) -cert own.pem -key key.pem"
        let script = """
            cd "$0" && openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem \
            -out own.pem -subj /CN=own -days 2 -addext subjectAltName=IP:127.0.0.1,DNS:127.1,DNS:127.0.0.1 \
            && exec \(server)
            """
        process = try ChildProcess(Path("/bin/sh"), ["-c", script, scratch.path.text])
        certificate = scratch["own.pem"].text
        self.scratch = scratch
        self.port = port
        try eventually { try? Loopback.connect(to: port) }
    }

    var url: String { "https://127.0.0.1:\(port)" }
    /// The same server, by a spelling that is not exempt from proxies.
    var farURL: String { "https://127.1:\(port)" }
}

private func shelf(with variables: [String: String] = [:]) throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    for name in [
        "http_proxy", "https_proxy", "all_proxy", "no_proxy", "ssl_cert_file", "ssl_cert_dir", "curl_ca_bundle",
    ] {
        shelf.environment[name] = ""
        shelf.environment[name.uppercased()] = ""
    }
    shelf.environment.merge(variables) { $1 }
    return shelf
}

extension ShelfProgram.Result {
    var printed: String { output + errors }
}

@Test(arguments: ["SSL_CERT_FILE", "CURL_CA_BUNDLE"])
func aCertificateOfOurOwnIsTrustedOnlyOnceItIsNamed(variable: String) throws {
    let server = try SecureServer()
    let doubting = try shelf()
    for refused in [
        try doubting.run("import", server.url + "/list.m3u"), try doubting.run("play", server.url + "/tone.wav"),
    ] {
        #expect(refused.status == 1 && refused.printed.contains("SSL_CERT_FILE"), "\(refused.printed)")
    }
    let trusting = try shelf(with: [variable: server.certificate])
    #expect(try trusting.json("import", server.url + "/list.m3u").counts == [1, 0, 0])
    #expect(try trusting.run("play", server.url + "/tone.wav").errors.contains("Finished"))
    doubting.environment["SHELF_MPV_OPTIONS"] = "--ao=null --tls-verify=no"
    #expect(try doubting.run("play", server.url + "/tone.wav").errors.contains("Finished"))
}

@Test(arguments: ["https_proxy", "HTTPS_PROXY", "all_proxy"])
func libcurlAndMpvGoThroughTheProxy(variable: String) throws {
    let server = try SecureServer()
    let proxy = try StandInServer { [port = server.port] _ in .init(delivery: .tunnel(port: port)) }
    let shelf = try shelf(with: [variable: proxy.url, "SSL_CERT_FILE": server.certificate])
    #expect(try shelf.json("import", server.farURL + "/list.m3u").counts == [1, 0, 0])
    #expect(proxy.requests.count == 1)
    #expect(try shelf.run("play", server.farURL + "/tone.wav").errors.contains("Finished"))
    let count = proxy.requests.count
    #expect(count > 1 && proxy.requests.allSatisfy { $0.path.hasSuffix(":\(server.port)") })
    #expect(try shelf.run("play", server.url + "/tone.wav").errors.contains("Finished"))
    shelf.environment["NO_PROXY"] = "127.1"
    #expect(try shelf.run("play", server.farURL + "/tone.wav").errors.contains("Finished"))
    #expect(try shelf.json("import", server.farURL + "/list.m3u").counts == [0, 0, 1])
    #expect(proxy.requests.count == count)
}

@Test func aRedirectThroughATunnelThatIsUsedAgainIsFollowed() throws {
    let server = try SecureServer(redirecting: true)
    let proxy = try StandInServer { [port = server.port] _ in .init(delivery: .tunnel(port: port)) }
    let shelf = try shelf(with: ["https_proxy": proxy.url, "SSL_CERT_FILE": server.certificate])
    #expect(try shelf.json("import", server.farURL + "/3").counts == [1, 0, 0] && proxy.requests.count == 1)
}

@Test(arguments: [("http", 407), ("https", 407), ("https", 403), ("http", 502), ("http", 0), ("https", 0)])
func aProxyIsBlamedForItsOwnFailure(scheme: String, status: Int) throws {
    let service = try StandInServer { _ in .webPage() }
    let proxy = try StandInServer { _ in .init(status: status) }
    if status == 0 { proxy.stop() }
    let url = service.url.replacing("http://127.0.0.1", with: "\(scheme)://127.1")
    let shelf = try shelf(with: [
        "\(scheme)_proxy": proxy.url.replacing("//", with: "//ana:secret@"), "SHELF_LRCLIB_URL": url,
        "SHELF_LYRICS_OVH_URL": url,
    ])
    for arguments in [["import", url + "/list.m3u"], ["lyrics", "Ana - Salt"], ["play", url + "/tone.wav"]] {
        let printed = try shelf.run(arguments).printed
        #expect(printed.contains("the proxy in \(scheme)_proxy"), "\(printed)")
        #expect(!printed.contains("is down") && !printed.contains("secret"), "\(printed)")
    }
    #expect(service.requests.isEmpty)
}

@Test(arguments: [
    ("gull.example", true), ("a.gull.example", true), ("seagull.example", false), ("a.tarn.example", true),
    ("10.200.0.1", true), ("10.100.0.1", false), ("[fd00::7]", true), ("[fe00::7]", false), ("LOCALHOST", true),
])
func noProxyNamesHostsDomainsAndNetworks(host: String, isExempt: Bool) {
    let variables = ["no_proxy": "Gull.example, .tarn.example,10.128.0.0/9,fd00::/8,1/x", "http_proxy": "relay:8"]
    let proxy = NetworkEnvironment { variables[$0] }.proxy(for: "http://\(host)/")
    #expect(proxy?.address == (isExempt ? nil : "http://relay:8"))
}

/// The proxy refuses everything, and so shows which server each command wanted.
@Test func everyCommandThatAsksTheDirectoryUsesTheKeptMirrors() throws {
    let services = try StandInServices()
    let proxy = try StandInServer { _ in .init(status: 403) }
    let shelf = try shelf(with: services.environment.merging(["https_proxy": proxy.url]) { $1 })
    try shelf.json("radio", "tag", "jazz")
    try shelf.json("save", "@1")
    shelf.environment["SHELF_RADIO_URL"] = ""
    let port = services.url.drop { $0 != ":" }.dropFirst().drop { $0 != ":" }
    let kept: JSON = ["names": [JSON("127.1\(port)")], "found": JSON(Timestamp.now.seconds)]
    for command in [["radio", "tags"], ["radio", "search", "gull"], ["radio", "refresh"], ["play", "1"]] {
        try shelf.scratch.write("library/cache/radio-mirrors.json", kept.text)
        let before = proxy.requests.count
        _ = try shelf.run(command)
        #expect(proxy.requests.dropFirst(before).map { $0.path.hasSuffix(port) } == [true], "\(command)")
    }
}

@Test(arguments: [["Content-Type": "audio/mpeg"], ["icy-name": "Gull FM"], [:]])
func importingAStreamSaysWhatItIs(headers: [String: String]) throws {
    let sound = Array(Sound.mp3(frames: 8).dropFirst(headers.isEmpty ? 0 : 7))
    let server = try StandInServer { request in
        request.path == "/list"
            ? .init(headers: headers, body: Array("#EXTM3U\nhttp://\(request.headers["host"] ?? "")/gull\n".utf8))
            : .init(headers: headers, body: sound).stalled(after: 2000)
    }
    let shelf = try shelf()
    let result = try shelf.run("import", server.url + "/gull")
    #expect(result.status == 1 && result.printed.contains("sent sound") && result.printed.contains("add station"))
    #expect(try shelf.json("import", server.url + "/list").counts == [1, 0, 0])
}

@Test func aFeedsPasswordGoesToItsOwnServerAndNoOther() throws {
    let other = try StandInServer { .bytes(TestPDF(title: "Other", pages: [$0.path]).bytes) }
    let own = try StandInServer { [other = other.url] request in
        guard request.headers["authorization"] == "Basic YW5hOnNAbHQ=" else { return .init(status: 401) }
        let base = "http://\(request.headers["host"] ?? "")"
        let links = [base + "/one.pdf", base + "/moved", base + "/away", other + "/four.pdf"]
        return switch request.path {
        case "/feed": .redirect(to: base + "/feed.json")
        case "/feed.json": .json(.array(links.enumerated().map { ["title": JSON("Ebb \($0)"), "pdf_url": JSON($1)] }))
        case "/moved": .redirect(to: base + "/two.pdf")
        case "/away": .redirect(to: other + "/three.pdf")
        default: .bytes(TestPDF(title: "Own", pages: [request.path]).bytes)
        }
    }
    let shelf = try shelf()
    #expect(try shelf.run("import", own.url + "/feed").printed.contains("wants a user name and password"))
    #expect(try shelf.json("import", own.url.replacing("//", with: "//ana:s%40lt@") + "/feed").counts == [4, 0, 0])
    let fetched = try shelf.json("fetch", "kind:book", "--all")
    #expect(fetched["items"].each("path").count == 4 && !fetched.text.contains("s%40lt"))
    #expect(other.requests.map { $0.headers["authorization"] } == [nil, nil])
    #expect(try shelf.sh(#"stat -c %a "$SHELF_LIBRARY/logins.json""#).output == "600\n")
}
