import Model
import ShelfApp
import Support
import TextTools

/// Reads a request's credentials and origin. `Doorkeeper` judges the credentials.
final class Door: Sendable {
    let keeper: Doorkeeper
    /// Cookies do not tell ports apart, so each library has a name of its own.
    private let cookieName: String

    init(folder: LibraryFolder) {
        keeper = Doorkeeper(of: folder)
        cookieName = "shelf-" + Digest.of(folder.path.text).prefix(8)
    }

    func check(_ request: Request, for access: Route.Access) throws {
        let isOwn: Bool? = Self.isFromOwnPage(request)
        // Another site must not make a browser change anything, with its cookie or with a password that it remembers.
        if request.isChange && isOwn == false { throw Self.foreignChange }
        if access == .koreader { try checkKOReader(request) }
        guard access == .signedIn else { return }
        // The cookie comes first, since a browser may also send an old password that it remembers, or a proxy's.
        let hasCookie: Bool = isSignedIn(request)
        if hasCookie && (!request.isChange || isOwn == true) { return }
        guard let password = Self.basicPassword(of: request) else {
            throw hasCookie ? Self.foreignChange : challenge(request, "Sign in with the password that `serve` printed.")
        }
        guard try admits(.password(password), from: request) else { throw challenge(request, "The password is wrong.") }
    }

    func admits(_ guess: Doorkeeper.Guess, from request: Request) throws -> Bool {
        switch try keeper.judge(guess, from: Int(request.client)) {
        case .right: return true
        case .wrong: return false
        case .tooMany:
            throw Refusal(
                429, "There have been too many wrong passwords. Try again in a moment.", headers: ["Retry-After": "5"])
        }
    }

    func isSignedIn(_ request: Request) -> Bool { request.cookies[cookieName].map(keeper.isSignedIn) == true }

    /// The value of Set-Cookie. Without a path it holds for the page's folder, which is right behind a proxy too.
    func signIn(_ request: Request) -> String {
        cookie(keeper.signIn(), lasting: Doorkeeper.signInSeconds, for: request)
    }

    func signOut(_ request: Request) throws -> String {
        try request.cookies[cookieName].map(keeper.signOut)
        return cookie("", lasting: 0, for: request)
    }

    private func cookie(_ value: String, lasting seconds: Int, for request: Request) -> String {
        "\(cookieName)=\(value); Max-Age=\(seconds); HttpOnly; SameSite=Lax" + (request.usesTLS ? "; Secure" : "")
    }

    /// The page has a form of its own, and does not want the browser's dialog.
    private func challenge(_ request: Request, _ message: String) -> Refusal {
        let isPage: Bool =
            request.path.first != "opds" && (request.cookies[cookieName] ?? request.headers["x-requested-with"]) != nil
        return Refusal(
            401, message, headers: isPage ? [:] : ["WWW-Authenticate": #"Basic realm="Shelf", charset="UTF-8""#])
    }

    private static let foreignChange: Refusal = Refusal(
        403, "A change must come from Shelf's own page. A proxy must pass on the Host header, or set X-Forwarded-Host.")

    /// Nil if the request does not say, as from a program.
    private static func isFromOwnPage(_ request: Request) -> Bool? {
        // Browsers send this only over TLS and to loopback.
        let site: Bool? = request.headers["sec-fetch-site"].map { $0 == "same-origin" }
        guard site == nil, let origin = request.headers["origin"] else { return site }
        return origin.lowercased() == request.siteOrigin.lowercased()
    }

    private static func basicPassword(of request: Request) -> String? {
        let words: [Substring] = request.headers["authorization"]?.split(separator: " ") ?? []
        guard words.count == 2, words[0].lowercased() == "basic", let pair = Base64.decode(words[1].utf8),
            let colon = pair.firstIndex(of: UInt8(ascii: ":"))
        else { return nil }
        return String(decoding: pair[(colon + 1)...], as: UTF8.self)
    }
}
