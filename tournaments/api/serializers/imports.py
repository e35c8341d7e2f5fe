from typing import Any

from rest_framework import serializers


class EventImportSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    file = serializers.FileField(required=False, help_text="CSV, a workbook, or an exported event.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Or its text.")
    name = serializers.CharField(max_length=100, default="", allow_blank=True)
    rated = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="If left out, a sheet is unrated and an exported event is as it was.",
    )
    pair = serializers.BooleanField(default=False, help_text="Pair one more round, as a preview.")
    date = serializers.DateField(default=None, allow_null=True, help_text="When it was played.")
    series = serializers.CharField(
        default=None,
        allow_null=True,
        help_text="Finish it, and add it to the series of this name, which is made if it is new.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError({"file": "Give a file or its text: one of the two."})
        return attrs


class ImportedStandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    points = serializers.IntegerField()
    omw = serializers.FloatField()
    gw = serializers.FloatField()
    ogw = serializers.FloatField()


class ImportedTableSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField()
    players = serializers.ListField(child=serializers.CharField())


class ImportedEventSerializer(serializers.Serializer[Any]):
    event = serializers.IntegerField()
    standings = ImportedStandingSerializer(many=True)
    pairings = ImportedTableSerializer(many=True)
    byes = serializers.ListField(child=serializers.CharField())
    newcomers = serializers.ListField(child=serializers.CharField())
    warnings = serializers.ListField(child=serializers.CharField())
