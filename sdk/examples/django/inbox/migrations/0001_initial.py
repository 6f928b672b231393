from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField()),
                ("payload", models.JSONField()),
                ("handled", models.BooleanField(db_index=True, default=False)),
            ],
        ),
    ]
