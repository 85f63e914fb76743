import CWebPage
import Support

/// The files of the folder Page. They hold nothing of the library.
struct PageFile: Sendable {
    private static let types: [String: String] = [
        "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
        "svg": "image/svg+xml",
    ]
    private static let policy: String =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
        + "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
        + "require-trusted-types-for 'script'"

    static let all: [String: PageFile] = {
        var files: [String: PageFile] = [:]
        var next: UnsafePointer<WebFile>? = shelf_web_files()
        while let file = next?.pointee, let name = file.name.map({ String(cString: $0) }) {
            let bytes: [UInt8] = Array(UnsafeBufferPointer(start: file.start, count: file.end - file.start))
            files[name] = PageFile(
                bytes: bytes, type: types[Path(name).fileExtension] ?? "text/plain", version: Digest.of(bytes))
            next = next?.successor()
        }
        return files
    }()

    let bytes: [UInt8]
    let type: String
    let version: String

    static func named(_ name: String) throws(Refusal) -> PageFile {
        guard let file = all[name] else { throw .noSuchAddress }
        return file
    }

    /// - Parameter notice: One of the server's own sentences, for the place that the page has for it.
    func asPage(status: Int = 200, notice: String = "") -> Response {
        let text: String = String(decoding: bytes, as: UTF8.self).replacing("<!--notice-->", with: notice)
        return Response(Array(text.utf8), type: type, status: status).with("Content-Security-Policy", Self.policy)
    }
}

extension Route {
    static let page: [Route] = [
        Route(open: "GET /") { try PageFile.named($1.isSignedIn($0) ? "index.html" : "sign-in.html").asPage() },
        // The form is posted to the page's own address, so that the part after # outlasts it.
        Route(open: "POST /", signIn),
        Route(open: "POST sign-out") {
            Response(status: 303, headers: ["Location": "./", "Set-Cookie": try $1.signOut($0)])
        },
        Route(open: "GET page/*") { request, _ in try file(for: request) },
        Route(open: "GET page/*/*") { request, _ in try file(for: request) },
    ]

    private static func signIn(_ request: Request, _ door: Door) throws -> Response {
        let form: PageFile = try PageFile.named("sign-in.html")
        do {
            guard try door.admits(.password(request.formField("password") ?? ""), from: request) else {
                return form.asPage(status: 401, notice: "That is not the password.")
            }
        } catch let refusal as Refusal {
            return form.asPage(status: refusal.status, notice: refusal.message)
        }
        return Response(status: 303, headers: ["Location": "./", "Set-Cookie": door.signIn(request)])
    }

    private static func file(for request: Request) throws -> Response {
        let file: PageFile = try PageFile.named(request.parameters.joined(separator: "/"))
        return .unlessKept(version: file.version, by: request) { Response(file.bytes, type: file.type) }
    }
}
