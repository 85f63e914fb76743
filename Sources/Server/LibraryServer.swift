import Model
import ShelfApp
import Support
import TextTools

/// The web page, its API, OPDS and progress sync, for one library. It serves until it is dropped.
package final class LibraryServer: RunningServer {
    package let port: Int
    private let site: Site
    private let syncKeeper: SyncKeeper
    private var daemon: Daemon?

    package convenience init(_ plan: ServingPlan) throws {
        try self.init(plan, routes: Route.all, limits: HTTPLimits())
    }

    init(_ plan: ServingPlan, routes: [Route], limits: HTTPLimits) throws {
        ICULibrary.loadNow()
        let listener: Listener = try Listener(port: plan.port, onEveryNetwork: plan.isOnLAN)
        let site: Site = Site(folder: plan.folder, routes: routes)
        port = listener.port
        self.site = site
        syncKeeper = try SyncKeeper(of: plan.folder)
        daemon = try Daemon(
            on: listener, identity: plan.identity.map { Daemon.Identity(certificate: $0.certificate, key: $0.key) },
            limits: limits, admit: site.admit)
    }

    deinit {
        site.interrupt()
        daemon = nil
        site.close()
    }
}
