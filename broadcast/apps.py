from django.apps import AppConfig


class BroadcastConfig(AppConfig):
    name = "broadcast"

    def ready(self) -> None:
        from accounts.hooks import access_ended, player_erased, player_exported, players_merged
        from broadcast.selectors.links import export_links, table_banner
        from broadcast.services import links
        from matches.hooks import table_banners
        from tournaments.hooks import event_finished

        table_banners.register(table_banner)
        event_finished.register(links.end_links_soon)
        access_ended.register(links.end_links_of)
        player_erased.register(links.end_links_of)
        players_merged.register(links.end_links_of_duplicate)
        player_exported.register(export_links)
