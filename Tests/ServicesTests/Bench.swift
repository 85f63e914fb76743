import Model
import Services
import Support
import TestSupport
import Testing

typealias Response = StandInServer.Response

extension HTTPClient {
    /// Retries at once, and outwaits a busy machine.
    static let eager: HTTPClient = HTTPClient(timeLimit: 120, stallLimit: 120, backOff: [0, 0])
    /// For servers that never finish.
    static let impatient: HTTPClient = HTTPClient(timeLimit: 0.3, stallLimit: 0.3, backOff: [])
}

/// Every client, pointed at one stand-in.
struct Bench {
    let services: StandInServices
    let scratch: Scratch
    var settings: Settings
    var http: HTTPClient = .eager

    init() throws {
        services = try StandInServices()
        scratch = try Scratch()
        settings = Settings()
        for setting in [Setting.radioURL, .lrclibURL, .lyricsOvhURL, .itunesURL, .youtubeURL] {
            try settings.set(setting, to: try #require(services.environment[setting.variable]) + "/")
        }
        try settings.set(.youtubeKey, to: StandInServices.validKey)
    }

    var radio: RadioBrowser { RadioBrowser(settings: settings, cache: scratch["cache"], http: http) }
    var lrclib: LRCLib { LRCLib(settings: settings, http: http) }
    var ovh: LyricsOvh { LyricsOvh(settings: settings, http: http) }
    var itunes: ITunes { ITunes(settings: settings, cache: scratch["cache"], http: http) }
    var youtube: YouTube { YouTube(settings: settings, cache: scratch["cache"], http: http) }
    var requests: [StandInServer.Request] { services.server.requests }

    func answer(_ service: StandInServices.Service, with response: Response?) {
        services.update { $0.faults[service] = response }
    }
}

extension StandInServer {
    /// Answers with each in turn, and then repeats the last.
    convenience init(inTurn handlers: [Handler]) throws {
        let rest = StandInState(handlers)
        try self.init { request in
            rest.update { $0.count > 1 ? $0.removeFirst() : $0.first }?(request) ?? Response(status: 500)
        }
    }
}

/// What `work` throws.
func failure<Value>(of work: () throws -> Value) throws -> Failure {
    try #require(Result { try work() }.failure)
}

extension Result {
    var failure: Support.Failure? { if case .failure(let error) = self { Support.Failure(error) } else { nil } }
}

func allPages<Entry>(_ page: (String?) throws -> ResultPage<Entry>) throws -> [[Entry]] {
    var last = try page(nil)
    var pages = [last.entries]
    while let cursor = last.next, pages.count < 100 {
        last = try page(cursor)
        pages.append(last.entries)
    }
    return pages
}
