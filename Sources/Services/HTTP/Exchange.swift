import CCurl
import Model
import Support
import TextTools

/// One GET, with its redirects. It follows them itself, because libcurl would pass a key on to any host.
final class Exchange {
    struct Request {
        var url: String
        var headers: [String: String] = [:]
        /// Dropped at the first redirect to another scheme, host or port.
        var privateHeaders: [String: String] = [:]
        var acceptsCompression: Bool = false
        var deadline: Deadline?
        /// The most seconds that the next kilobyte may take.
        var stallLimit: Double = .infinity
    }

    enum Outcome {
        case complete
        /// The receiver wanted no more.
        case stopped
        case failed(HTTPError)
    }

    /// Takes a piece of the body, and says whether to go on.
    typealias Receiver = (Exchange, UnsafeRawBufferPointer) -> Bool

    static let redirectLimit: Int = 10
    private static let redirectBodyLimit: Int = 1 << 20
    private static let headerLimit: Int = 1 << 18

    let handle: UnsafeMutableRawPointer
    private(set) var request: Request
    private(set) var status: Int = 0
    /// By name in lower case.
    private(set) var headers: [String: String] = [:]
    private let firstURL: String
    private let curl: Curl
    private let receiver: Receiver
    private var headerList: UnsafeMutablePointer<curl_slist>?
    private var redirectCount: Int = 0
    private var headerBytes: Int = 0
    private var skippedBytes: Int = 0
    private var recentBytes: Int = 0
    private var quietSeconds: Double = 0
    private var wasStopped: Bool = false
    /// Whether the next status is a proxy's answer to the request for a tunnel.
    private var awaitsTunnel: Bool = false
    private var tunnelRefusal: Int?

    init(_ request: Request, receiver: @escaping Receiver) throws(Failure) {
        guard Self.isOpenable(request.url) else { throw HTTPError.notWeb.failure(at: request.url) }
        guard request.privateHeaders.allSatisfy({ !Self.hasControls($0 + $1) }) else {
            throw HTTPError.badHeader.failure(at: request.url)
        }
        curl = try Curl.load()
        guard let handle = curl.curl_easy_init() else { throw Curl.unavailable("out of memory") }
        self.handle = handle
        self.request = request
        firstURL = request.url
        self.receiver = receiver
        shelf_curl_set_number(curl.functions, handle, CURLOPT_NOSIGNAL, 1)
        shelf_curl_abandon_lookups(curl.functions, handle)
        shelf_curl_set_callback(curl.functions, handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, owner in
            Exchange.owner(owner)?.takeHeader(UnsafeRawBufferPointer(start: bytes, count: count)) == true ? count : 0
        }
        shelf_curl_set_callback(curl.functions, handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, owner in
            Exchange.owner(owner)?.takeBody(UnsafeRawBufferPointer(start: bytes, count: count)) == true ? count : 0
        }
        set(CURLOPT_HEADERDATA, Unmanaged.passUnretained(self).toOpaque())
        set(CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque())
        set(CURLOPT_USERAGENT, "Shelf/\(Version.number)")
        if request.acceptsCompression { set(CURLOPT_ACCEPT_ENCODING, "") }
        if let file = NetworkEnvironment.current.certificateFile {
            set(CURLOPT_CAINFO, file)
            set(CURLOPT_PROXY_CAINFO, file)
        }
        if let folder = NetworkEnvironment.current.certificateFolder {
            set(CURLOPT_CAPATH, folder)
            set(CURLOPT_PROXY_CAPATH, folder)
        }
        aim()
    }

    deinit {
        curl.curl_easy_cleanup(handle)
        curl.curl_slist_free_all(headerList)
    }

    var announcedSize: Int? { headers["content-length"].flatMap { Int($0) }.flatMap { $0 >= 0 ? $0 : nil } }

    /// What it means that libcurl has finished. Nil after a redirect, when the handle is ready to run again.
    func outcome(of code: CURLcode) -> Outcome? {
        if wasStopped { return .stopped }
        // A tunnel that is used again has no CONNECT, so a status is the proxy's only if the transfer then failed.
        if let tunnelRefusal, code != CURLE_OK { return .failed(.tunnelRefused(tunnelRefusal)) }
        if awaitsTunnel && code != CURLE_OK { return .failed(.proxy(code)) }
        switch code {
        case CURLE_OK: return isRedirect ? redirect() : .complete
        case CURLE_OPERATION_TIMEDOUT: return .failed(.timedOut)
        case CURLE_GOT_NOTHING: return .failed(.empty)
        case CURLE_PARTIAL_FILE, CURLE_RECV_ERROR: return .failed(.cutShort)
        case CURLE_WRITE_ERROR: return .failed(.unexpected("a malformed reply"))
        default: return .failed(.transport(code))
        }
    }

    /// It names the address that was asked for, and blames the server that the redirects led to.
    func failure(_ trouble: HTTPError) -> Failure { trouble.failure(at: firstURL, endingAt: request.url) }

    /// Counts time spent waiting, and says whether it has been too much.
    func lateness(afterWaiting seconds: Double) -> HTTPError? {
        quietSeconds += seconds
        if quietSeconds > request.stallLimit { return status == 0 ? .timedOut : .stalled }
        return request.deadline?.hasPassed == true ? .timedOut : nil
    }

    private var isRedirect: Bool { [301, 302, 303, 307, 308].contains(status) && headers["location"] != nil }

    private func redirect() -> Outcome? {
        guard let target = shelf_curl_redirect(curl.functions, handle).map({ String(cString: $0) }),
            Self.isOpenable(target)
        else { return .failed(.badRedirect) }
        guard redirectCount < Self.redirectLimit else { return .failed(.redirectLoop) }
        redirectCount += 1
        let (old, new) = (Address(reference: request.url), Address(reference: target))
        if !new.hasSameOrigin(as: old) { request.privateHeaders = [:] }
        request.url = new.signed(with: new.serverKey == old.serverKey ? old.login : nil)
        aim()
        return nil
    }

    private func aim() {
        status = 0
        headers = [:]
        headerBytes = 0
        tunnelRefusal = nil
        set(CURLOPT_URL, request.url.replacing(" ", with: "%20"))
        let proxy: NetworkEnvironment.Proxy? = NetworkEnvironment.current.proxy(for: request.url)
        set(CURLOPT_PROXY, proxy?.address ?? "")
        awaitsTunnel = proxy?.address.hasPrefix("http") == true && Address(request.url)?.scheme == "https"
        curl.curl_slist_free_all(headerList)
        headerList = nil
        for (name, value) in Array(request.headers) + Array(request.privateHeaders) {
            headerList = "\(name): \(value)".withCString { curl.curl_slist_append(headerList, $0) } ?? headerList
        }
        set(CURLOPT_HTTPHEADER, headerList)
    }

    private func set(_ option: CURLoption, _ value: UnsafeRawPointer?) {
        shelf_curl_set_pointer(curl.functions, handle, option, value)
    }

    private func takeHeader(_ bytes: UnsafeRawBufferPointer) -> Bool {
        let line = String(decoding: bytes, as: UTF8.self)
        if line.hasPrefix("HTTP/") {
            status = line.split(whereSeparator: \.isWhitespace)[safe: 1].flatMap { Int($0) } ?? 0
            headers = [:]
            if awaitsTunnel && status >= 300 { tunnelRefusal = status }
            awaitsTunnel = false
        } else if let colon = line.firstIndex(of: ":") {
            headers[line[..<colon].lowercased()] = line[colon...].dropFirst().trimmed
        }
        headerBytes += bytes.count
        return headerBytes <= Self.headerLimit
    }

    private func takeBody(_ bytes: UnsafeRawBufferPointer) -> Bool {
        tunnelRefusal = nil
        recentBytes += bytes.count
        if recentBytes >= 1024 {
            recentBytes = 0
            quietSeconds = 0
        }
        if isRedirect {
            skippedBytes += bytes.count
            return skippedBytes <= Self.redirectBodyLimit
        }
        wasStopped = wasStopped || !receiver(self, bytes)
        return !wasStopped
    }

    private static func owner(_ pointer: UnsafeMutableRawPointer?) -> Exchange? {
        pointer.map { Unmanaged<Exchange>.fromOpaque($0).takeUnretainedValue() }
    }

    private static func hasControls(_ text: String) -> Bool { text.utf8.contains { $0 < 0x20 || $0 == 0x7F } }
    private static func isOpenable(_ url: String) -> Bool { Address.isWeb(url) && !hasControls(url) }
}
