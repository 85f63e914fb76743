import CCurl
import Support

/// The functions of libcurl, loaded on first use: `curl.curl_easy_init()`.
@dynamicMemberLookup
struct Curl: Sendable {
    private static let loaded: Result<Curl, Failure> = {
        var functions = CurlFunctions()
        if let complaint = shelf_load_curl(&functions) { return .failure(unavailable(String(cString: complaint))) }
        let curl = Curl(functions: functions)
        let code = curl.curl_global_init(Int(CURL_GLOBAL_SSL))
        return code == CURLE_OK ? .success(curl) : .failure(unavailable(curl.describe(code)))
    }()

    // Safe because it holds only the addresses of functions.
    nonisolated(unsafe) let functions: CurlFunctions

    static func load() throws(Failure) -> Curl { try loaded.get() }

    static func unavailable(_ complaint: String) -> Failure {
        Failure("use the network", lacking: "libcurl", complaint, package: "libcurl4")
    }

    subscript<Function>(dynamicMember name: KeyPath<CurlFunctions, Function?>) -> Function {
        guard let function = functions[keyPath: name] else { preconditionFailure("Loading binds every function.") }
        return function
    }

    func describe(_ code: CURLcode) -> String { self.curl_easy_strerror(code).map { String(cString: $0) } ?? "" }
}
